"""What the bot says to plain text that it does not simply solve."""

from bot.core.i18n import _, explain
from bot.features.bulls.actions import TakeHint
from bot.features.dm.actions import AsWord
from bot.features.solver.actions import InSession, Solve
from bot.features.solver.service import SolverSession
from bot.features.solver.views.transcript import help_pointer
from bot.ui import cards
from bot.ui.cards import Card, small
from engine.bulls.codes import Variant
from engine.bulls.reading import SeveralWords
from engine.errors import Refusal


def greeting() -> Card:
    return cards.notice(f"{_('Hello!')} {_introduction()}\n{help_pointer()}")


def thanks() -> Card:
    return cards.notice(_("Any time! Send me another secret whenever you like."))


def offer_hint(game_id: int) -> Card:
    return cards.notice(
        _("Would you like a hint? The game would count as helped."),
        TakeHint(game_id).button(_("Take a hint")),
    )


def no_hint(*, has_checkers: bool) -> Card:
    if has_checkers:
        return cards.notice(_("`/checkers hint` shows the move that I would play."))
    return cards.notice(_("Hints are for finding my secret. `/guess` starts a game of that."))


def confirm_quit(session: SolverSession) -> Card:
    action = InSession(session.row.id, session.row.revision, "quit")
    return cards.confirmation(_("Stop guessing at your secret?"), action)


def nothing_to_stop() -> Card:
    return cards.notice(_("Nothing is running here."))


def as_word(code: str, *, is_guess: bool) -> Card:
    word = code.upper()
    label = _("Guess {word}", word=word) if is_guess else _("{word} is my secret", word=word)
    return Card(cards.rows([AsWord(code).button(label)]))


def taken_as_a_guess(variant: Variant, code: str, game_id: int) -> Card:
    """Plain text during a game might have been meant as a secret, so offer that."""
    sentence = small(_("While you play, what you type here is a guess") + " · `/help`")
    return cards.notice(
        sentence,
        Solve(code, game_id, variant.mode, variant.language).button(_("Solve this instead")),
    )


def refused_as_a_guess(variant: Variant, code: str, refusal: Refusal) -> Card:
    sentence = f"{_('I took that as a guess in your game.')} {explain(refusal)}\n{help_pointer()}"
    return cards.notice(
        sentence, Solve(code, 0, variant.mode, variant.language).button(_("Solve this instead"))
    )


def not_a_secret(problem: Refusal) -> Card:
    sentence = _introduction() if isinstance(problem, SeveralWords) else explain(problem)
    return cards.notice(f"{sentence}\n{help_pointer()}")


def not_feedback() -> Card:
    return cards.notice(
        f"{_('Answer my guess like `+2 -1` or `2 bulls 1 cow`.')}\n{help_pointer()}"
    )


def not_a_command() -> Card:
    return cards.notice(
        _(
            "That reached me as plain text. For a command such as `/help`, type `/` and pick it "
            "from the list that opens."
        )
    )


def _introduction() -> str:
    return _(
        "Send me one word or number, 3 to 6 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
