"""The solver at work on somebody's secret. These messages are always private."""

from collections.abc import Mapping, Sequence

from discord import ui

from bot.core.markup import count
from bot.features.bulls.views.clues import clue_file, clue_line, code, guesses
from bot.ui import cards
from bot.ui.actions import Compare, Solve
from bot.ui.cards import Button, Card
from engine.bulls.codes import Mode, Variant
from engine.bulls.reading import BadCode, SeveralWords
from engine.bulls.solver import Step, Strategy
from engine.errors import Refusal

HELP_POINTER = "-# `/help` shows everything I can do."

_MOST_ROWS = 30
_ROWS_AT_EACH_END = 8
_WIDENING = {
    Mode.WORDS: "-# No word I know fits, so now I try any letters.",
    Mode.DIGITS: "-# No code of different digits fits, so some must repeat.",
}
_METHODS = {
    Strategy.BEST: "Picks whichever guess leads to the fewest guesses on average.",
    Strategy.REPLACEMENT: "Probes the alphabet, swaps letters out one at a time, then arranges.",
    Strategy.PERMUTATION: "Probes the alphabet, then tries every arrangement in order.",
}


def transcript(steps: Sequence[Step], strategy: Strategy, *, may_attach: bool) -> Card:
    secret, total = steps[-1].clue.guess, len(steps)
    method = "" if strategy is Strategy.BEST else f"-# By {strategy}. {_METHODS[strategy]}"
    heading = cards.text(
        f"### 🔎 Solved in {guesses(total)}", f"Your secret is {code(secret)}.", method
    )
    if total <= _MOST_ROWS:
        lines = _lines(steps, range(total))
    else:
        lines = [
            *_lines(steps, range(_ROWS_AT_EACH_END)),
            f"⋮ {total - 2 * _ROWS_AT_EACH_END:,} more",
            *_lines(steps, range(total - _ROWS_AT_EACH_END, total)),
        ]
    body = [heading, ui.Separator(), cards.text(*lines), *cards.rows(compare(secret))]
    card = Card([cards.panel(cards.GOLD, *body)])
    if total > _MOST_ROWS and may_attach:
        every = clue_file([step.clue for step in steps], list(map(_remark, steps)))
        card += cards.download("guesses.txt", every)
    return card + cards.notice(HELP_POINTER)


def comparison(secret: str, counts: Mapping[Strategy, int]) -> Card:
    lines = [f"### ⚖️ Three ways to find {code(secret)}"]
    for strategy, method in _METHODS.items():
        result = guesses(counts[strategy]) if strategy in counts else "takes four letters only"
        lines += [f"**{strategy.capitalize()}**: {result}", f"-# {method}"]
    return Card([cards.panel(cards.GOLD, cards.text(*lines)), cards.text(HELP_POINTER)])


def compare(secret: str) -> list[Button]:
    """The button, where there is more than one strategy to compare."""
    is_open_to_all = all(strategy.takes(Variant.of(secret)) for strategy in Strategy)
    return [Compare(secret).button("Compare strategies")] if is_open_to_all else []


def taken_as_a_guess(text: str, game_id: int, refusal: Refusal | None = None) -> Card:
    """Plain text during a game might have been meant as a secret, so offer that."""
    if refusal:
        sentence = f"I took that as a guess in your game. {refusal}\n{HELP_POINTER}"
    else:
        sentence = "-# While you play, what you type here is a guess · `/help`"
    return cards.notice(
        sentence, Solve(text, 0 if refusal else game_id).button("Solve this instead")
    )


def not_a_secret(problem: BadCode) -> Card:
    introduction = (
        "Send me one word or number, 3 to 6 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
    sentence = introduction if isinstance(problem, SeveralWords) else str(problem)
    return cards.notice(f"{sentence}\n{HELP_POINTER}")


def not_a_command() -> Card:
    return cards.notice(
        "That reached me as plain text. For a command such as `/help`, type `/` and pick it "
        "from the list that opens."
    )


def _lines(steps: Sequence[Step], rows: range) -> list[str]:
    widened_at = next((row for row, step in enumerate(steps) if step.unusual), None)
    lines = []
    for row in rows:
        lines.append(clue_line(row + 1, steps[row].clue, width=len(str(rows.stop))))
        if row < len(steps) - 1 and (remark := _remark(steps[row])):
            lines.append(f"-# {remark}")
        if row == widened_at:
            lines.append(_WIDENING[Mode.of(steps[row].clue.guess)])
    return lines


def _remark(step: Step) -> str:
    if step.new_best:
        return "★ a new best"
    return (
        "" if step.candidates_left is None else f"{count(step.candidates_left, 'candidate')} left"
    )
