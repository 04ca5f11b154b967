"""The bot guessing a secret that somebody keeps in their head."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle, ui

from bot.core.i18n import _, ngettext
from bot.features.bulls.views.clues import (
    BULL,
    COW,
    clue_lines,
    code,
    code_form,
    in_words,
    language_note,
)
from bot.features.solver.actions import CountBulls, GiveFeedback, InSession
from bot.features.solver.service import SolverSession, Stage
from bot.features.solver.views.transcript import compare
from bot.ui import cards
from bot.ui.cards import Button, Card, Form, heading, small
from engine.bulls.codes import Mode, Variant, score
from engine.bulls.colours import peg_text
from engine.bulls.feedback import possible_cows

_MOST_ROWS = 30
_MOST_MISTAKES = 10


def question(session: SolverSession, *, may_type: bool, bulls: int | None = None) -> Card:
    """Feedback takes two taps: the bulls, and then, with `bulls` given, the cows."""
    progress, variant, row = session.progress, session.progress.variant, session.row
    step = partial(InSession, row.id, row.revision)
    ways = [step("back").button(_("Take back"))] if progress.clues else []
    ways.append(step("quit").button(_("Stop")))
    if progress.stage is Stage.SOLVED:
        secret, count = progress.clues[-1].guess, len(progress.clues)
        got_it = ngettext("Got it in {count} guess", "Got it in {count} guesses", count)
        words = [heading(f"🎉 {got_it}"), _("It is {secret}.", secret=code(variant, secret))]
        return _card(session, words, compare(variant, secret))
    if progress.stage is Stage.DOUBTING:
        words = [_("**No word I know fits.** Is your secret unusual, or was an answer wrong?")]
        answers = [
            step("unusual").button(_("It's unusual"), ButtonStyle.primary),
            step("mistaken").button(_("Find the mistake")),
        ]
    elif progress.stage is Stage.LOST:
        words = [
            "" if progress.candidates else _("**Nothing fits all of those answers.**"),
            _("Tell me your secret, and I'll show you where it went wrong."),
        ]
        answers = [step("tell").button(_("Tell it"), ButtonStyle.primary)]
    elif bulls is None:
        words = [
            *_guess(session),
            f"{BULL} {_('How many **bulls**: right, and in the right place?')}",
        ]
        words += [small(_("Or type it all, like `+2 -1` or `2 bulls 1 cow`."))] * may_type
        answers = [_bulls_button(session, count) for count in range(progress.variant.length + 1)]
    else:
        how_many = ngettext(
            "{count} bull. How many **cows**: right, but elsewhere?",
            "{count} bulls. How many **cows**: right, but elsewhere?",
            bulls,
        )
        words = [*_guess(session), f"{COW} {how_many}"]
        answers = [
            GiveFeedback(row.id, row.revision, bulls, cows).button(str(cows), ButtonStyle.success)
            for cows in possible_cows(progress.variant.length, bulls)
        ]
        ways = [step("recount").button(_("Back"))]
    return _card(session, words, answers, ways)


def secret_form(session: SolverSession) -> Form:
    variant, row = session.progress.variant, session.row
    form = code_form(InSession(row.id, row.revision, "told"), _("Your secret"), variant)
    if variant.mode is Mode.COLOURS:
        return form._replace(context=peg_text(variant.alphabet))
    if variant.mode is Mode.WORDS:
        return form._replace(label=ngettext("{count} letter", "{count} letters", variant.length))
    return form._replace(label=ngettext("{count} digit", "{count} digits", variant.length))


def post_mortem(session: SolverSession, secret: str) -> Card:
    variant = session.progress.variant
    mistakes = [
        _(
            "Guess {number}, {guess}, scores `{right}` ({in_words}). You said `{said}`.",
            number=number,
            guess=code(variant, guess),
            right=str(right),
            in_words=in_words(right),
            said=str(said),
        )
        for number, (guess, said) in enumerate(session.progress.clues, start=1)
        if (right := score(secret, guess)) != said
    ]
    words = mistakes[:_MOST_MISTAKES] or [
        _("Every answer was right. It just isn't in my dictionary.")
    ]
    top = heading(_("It was {secret}", secret=code(variant, secret)))
    return _card(session, [top, *words], compare(variant, secret))


def _guess(session: SolverSession) -> list[str]:
    progress = session.progress
    return [
        heading(_("Is it {guess}?", guess=code(progress.variant, progress.guess).strip("*"))),
        small(ngettext("{count} candidate", "{count} candidates", progress.candidates)),
    ]


def _bulls_button(session: SolverSession, bulls: int) -> Button:
    row = session.row
    if len(possible_cows(session.progress.variant.length, bulls)) == 1:
        return GiveFeedback(row.id, row.revision, bulls, 0).button(str(bulls), ButtonStyle.primary)
    return CountBulls(row.id, row.revision, bulls).button(str(bulls), ButtonStyle.primary)


def _think_of(variant: Variant) -> str:
    if variant.mode is Mode.COLOURS:
        return _(
            "Think of {length} pegs, which may repeat, from {pegs}",
            length=variant.length,
            pegs=peg_text(variant.alphabet),
        )
    if variant.mode is Mode.WORDS:
        word = _("Think of a {length}-letter word, and keep it to yourself.", length=variant.length)
        return word + language_note(variant)
    return ngettext(
        "Think of {count} digit, and keep it to yourself.",
        "Think of {count} digits, and keep it to yourself.",
        variant.length,
    )


def _card(session: SolverSession, words: Sequence[str], *button_rows: Sequence[Button]) -> Card:
    progress = session.progress
    above = clue_lines(progress.variant, progress.clues, _MOST_ROWS) or [
        _think_of(progress.variant)
    ]
    top = cards.text(heading(f"🧠 {_('In your head')}"), *above)
    rows = [row for buttons in button_rows for row in cards.rows(buttons)]
    return Card([cards.panel(cards.GOLD, top, ui.Separator(), cards.text(*words), *rows)])
