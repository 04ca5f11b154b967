"""The bot guessing a secret that somebody keeps in their head. These messages are private."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.core.markup import count
from bot.features.bulls.views.clues import clue_lines, code, code_form, guesses, in_words
from bot.features.solver.service import SolverSession, Stage
from bot.features.solver.views.transcript import HELP_POINTER, compare
from bot.ui import cards
from bot.ui.actions import CountBulls, GiveFeedback, InSession
from bot.ui.cards import Button, Card, Form
from engine.bulls.codes import Mode, score
from engine.bulls.feedback import possible_cows

_MOST_ROWS = 30


def question(session: SolverSession, *, may_type: bool, bulls: int | None = None) -> Card:
    """Feedback takes two taps: the bulls, and then, with `bulls` given, the cows."""
    progress, (session_id, revision, _) = session.progress, session.row
    ways = [InSession(session_id, revision, "quit").button("Stop")]
    if progress.clues:
        ways.insert(0, InSession(session_id, revision, "back").button("Take back"))
    if progress.stage is Stage.SOLVED:
        secret = progress.clues[-1].guess
        words = [f"### 🎉 Got it in {guesses(len(progress.clues))}", f"It is {code(secret)}."]
        return _card(session, words, compare(secret))
    if progress.stage is Stage.DOUBTING:
        words = ["**No word I know fits.** Is your secret unusual, or was an answer wrong?"]
        answers = [
            InSession(session_id, revision, "unusual").button("It's unusual", ButtonStyle.primary),
            InSession(session_id, revision, "mistaken").button("Find the mistake"),
        ]
    elif progress.stage is Stage.LOST:
        words = [
            "" if progress.candidates else "**Nothing fits all of those answers.**",
            "Tell me your secret, and I'll show you where it went wrong.",
        ]
        answers = [InSession(session_id, revision, "tell").button("Tell it", ButtonStyle.primary)]
    elif bulls is None:
        words = [*_guess(session), "How many **bulls**: right, and in the right place?"]
        words += ["-# Or type it all, like `+2 -1` or `2 bulls 1 cow`."] * may_type
        answers = [_bulls_button(session, number) for number in range(progress.variant.length + 1)]
    else:
        words = [
            *_guess(session),
            f"{count(bulls, 'bull')}. How many **cows**: right, but elsewhere?",
        ]
        answers = [
            GiveFeedback(session_id, revision, bulls, cows).button(str(cows), ButtonStyle.success)
            for cows in possible_cows(progress.variant.length, bulls)
        ]
        ways = [InSession(session_id, revision, "recount").button("Back")]
    return _card(session, words, answers, ways)


def secret_form(session: SolverSession) -> Form:
    variant = session.progress.variant
    form = code_form(
        InSession(session.row.id, session.row.revision, "told"), "Your secret", variant
    )
    return form._replace(label=count(variant.length, variant.mode.symbol))


def post_mortem(session: SolverSession, secret: str) -> Card:
    mistakes = [
        f"Guess {number}, {code(guess)}, scores `{right}` ({in_words(right)}). You said `{said}`."
        for number, (guess, said) in enumerate(session.progress.clues, start=1)
        if (right := score(secret, guess)) != said
    ]
    words = mistakes[:10] or ["Every answer was right. It just isn't in my dictionary."]
    return _card(session, [f"### It was {code(secret)}", *words], compare(secret))


def not_feedback() -> Card:
    return cards.notice(f"Answer my guess like `+2 -1` or `2 bulls 1 cow`.\n{HELP_POINTER}")


def _guess(session: SolverSession) -> list[str]:
    progress = session.progress
    return [
        f"### Is it `{progress.guess.upper()}`?",
        f"-# {count(progress.candidates, 'candidate')}",
    ]


def _bulls_button(session: SolverSession, bulls: int) -> Button:
    session_id, revision, _ = session.row
    if len(possible_cows(session.progress.variant.length, bulls)) == 1:
        return GiveFeedback(session_id, revision, bulls, 0).button(str(bulls), ButtonStyle.primary)
    return CountBulls(session_id, revision, bulls).button(str(bulls), ButtonStyle.primary)


def _card(session: SolverSession, words: Sequence[str], *button_rows: Sequence[Button]) -> Card:
    variant, clues = session.progress.variant, session.progress.clues
    kind = (
        f"a {variant.length}-letter word"
        if variant.mode is Mode.WORDS
        else f"{variant.length} digits"
    )
    above = clue_lines(clues, _MOST_ROWS) or [f"Think of {kind}, and keep it to yourself."]
    rows = [row for buttons in button_rows for row in cards.rows(buttons)]
    parts = [cards.text("### 🧠 In your head", *above), ui.Separator(), cards.text(*words), *rows]
    return Card([cards.panel(cards.GOLD, *parts)])
