"""The solver at work on somebody's secret."""

from collections.abc import Mapping, Sequence

from discord import ui

from bot.core.i18n import _, ngettext
from bot.features.bulls.solver.actions import AskForSecret, Compare
from bot.features.bulls.views.clues import (
    clue_file,
    clue_line,
    code,
    guesses,
    language_note,
    meaning,
    solved_in,
)
from bot.ui import cards
from bot.ui.cards import Button, Card, Form, heading, help_pointer, small
from bot.ui.display import Display
from engine.bulls.codes import Mode, Variant
from engine.bulls.solver import Step, Strategy, solve
from engine.errors import N_

STRATEGIES = {
    Strategy.BEST: N_("best"),
    Strategy.REPLACEMENT: N_("replacement"),
    Strategy.PERMUTATION: N_("permutation"),
}
_MOST_ROWS = 30
_ROWS_AT_EACH_END = 8
_WIDENING = {
    Mode.WORDS: N_("No word I know fits, so now I try any letters."),
    Mode.DIGITS: N_("No code of different digits fits, so some must repeat."),
}
_METHODS = {
    Strategy.BEST: N_("Picks whichever guess leads to the fewest guesses on average."),
    Strategy.REPLACEMENT: N_(
        "Probes the alphabet, swaps letters out one at a time, then arranges."
    ),
    Strategy.PERMUTATION: N_("Probes the alphabet, then tries every arrangement in order."),
}


def transcript(
    display: Display, variant: Variant, secret: str, strategy: Strategy = Strategy.BEST
) -> Card:
    """Solve a secret, and show each guess. It is slow, so call it on a thread."""
    steps = solve(secret, strategy, variant=variant)
    total = len(steps)
    top = cards.text(
        heading(f"🔎 {solved_in(total)}"),
        _("Your secret is {secret}.", secret=code(variant, secret) + language_note(variant)),
        "" if strategy is Strategy.BEST else small(f"{_name(strategy)}: {_(_METHODS[strategy])}"),
        *meaning(variant.mode),
    )
    if total <= _MOST_ROWS:
        lines = _lines(variant, steps, range(total))
    else:
        lines = [
            *_lines(variant, steps, range(_ROWS_AT_EACH_END)),
            "⋮ " + _("{count} more", count=total - 2 * _ROWS_AT_EACH_END),
            *_lines(variant, steps, range(total - _ROWS_AT_EACH_END, total)),
        ]
    body = [top, ui.Separator(), cards.text(*lines), *cards.rows(compare(variant, secret))]
    card = Card([cards.panel(cards.GOLD, *body)])
    if total > _MOST_ROWS and display.may_attach:
        every = clue_file([step.clue for step in steps], list(map(_remark, steps)))
        card += cards.download("guesses.txt", every)
    return (card + cards.notice(help_pointer())).inviting_secret()


def comparison(secret: str, counts: Mapping[Strategy, int]) -> Card:
    lines = [
        heading("⚖️ " + _("Three ways to find {secret}", secret=code(Variant.of(secret), secret)))
    ]
    for strategy, count in counts.items():
        lines += [f"**{_name(strategy)}**: {guesses(count)}", small(_(_METHODS[strategy]))]
    return Card([cards.panel(cards.GOLD, cards.text(*lines)), cards.text(help_pointer())])


def compare(variant: Variant, secret: str) -> list[Button]:
    """The button, where there is more than one strategy to compare."""
    is_open_to_all = all(strategy.takes(variant) for strategy in Strategy)
    return [Compare(secret).button(_("Compare strategies"))] if is_open_to_all else []


def _name(strategy: Strategy) -> str:
    return _(STRATEGIES[strategy]).capitalize()


def _lines(variant: Variant, steps: Sequence[Step], rows: range) -> list[str]:
    widened_at = next((row for row, step in enumerate(steps) if step.unusual), None)
    lines = []
    for row in rows:
        lines.append(clue_line(variant, steps[row].clue))
        if row < len(steps) - 1:
            lines.append(small(_remark(steps[row])))
        if row == widened_at:
            lines.append(small(_(_WIDENING[variant.mode])))
    return lines


def _remark(step: Step) -> str:
    if step.new_best:
        return f"★ {_('a new best')}"
    if step.candidates_left is None:
        return ""
    return ngettext("{count} candidate left", "{count} candidates left", step.candidates_left)


def secret_form() -> Form:
    action = AskForSecret(is_filled_in=True)
    return Form(action, _("Your secret"), _("3 to 6 letters or digits"), "4271")
