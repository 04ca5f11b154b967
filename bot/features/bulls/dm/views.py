"""What the bot says to text that it does not simply solve."""

from bot.core.i18n import _, explain
from bot.features.bulls.coach.actions import TakeHint
from bot.features.bulls.dm.actions import AsWord
from bot.features.bulls.head_solve.actions import InHeadSolve
from bot.features.bulls.head_solve.state import HeadSolve
from bot.features.bulls.solver.actions import SolveInstead
from bot.ui import cards
from bot.ui.cards import Card, help_pointer, small
from engine.bulls.codes import Variant
from engine.bulls.reading import SeveralWords
from engine.errors import Refusal


def offer_hint(game_id: int) -> Card:
    return cards.notice(
        _("Would you like a hint? The game would count as helped."),
        TakeHint(game_id).button(_("Take a hint")),
    )


def confirm_quit(solve: HeadSolve) -> Card:
    action = InHeadSolve(solve.id, solve.revision, "quit")
    return cards.confirmation(_("Stop guessing at your secret?"), action)


def as_word(code: str, *, is_guess: bool) -> Card:
    word = code.upper()
    label = _("Guess {word}", word=word) if is_guess else _("{word} is my secret", word=word)
    return Card(cards.rows([AsWord(code).button(label)]))


def taken_as_a_guess(variant: Variant, code: str, game_id: int) -> Card:
    """A footer that offers to solve the text instead, since it may have been meant as a secret."""
    sentence = small(_("While you play, what you type here is a guess") + " · `/help`")
    return cards.notice(
        sentence,
        SolveInstead(code, game_id, variant.mode, variant.language).button(_("Solve this instead")),
    )


def refused_as_a_guess(variant: Variant, code: str, refusal: Refusal) -> Card:
    sentence = f"{_('I took that as a guess in your game.')} {explain(refusal)}\n{help_pointer()}"
    return cards.notice(
        sentence,
        SolveInstead(code, 0, variant.mode, variant.language).button(_("Solve this instead")),
    )


def not_a_secret(problem: Refusal) -> Card:
    sentence = introduction() if isinstance(problem, SeveralWords) else explain(problem)
    return cards.notice(f"{sentence}\n{help_pointer()}")


def not_feedback() -> Card:
    return cards.notice(
        f"{_('Answer my guess like `+2 -1` or `2 bulls 1 cow`.')}\n{help_pointer()}"
    )


def introduction() -> str:
    return _(
        "Send me one word or number, 3 to 6 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
