"""What the bot says to text that it does not simply act on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.i18n import _
from bot.core.server_settings import ServerSettings
from bot.ui import cards
from bot.ui.actions import Cancel
from bot.ui.cards import Card, Topic, help_pointer
from bot.ui.dm_reader import Intent, Misfit, Reading
from bot.ui.feature import Help
from bot.ui.guide import first_screen


def small_talk(intent: Intent, sections: Sequence[Help], *, is_mid_game: bool) -> Card | None:
    """The answer to talk that nothing open has a use for. Some is then only a word."""
    match intent:
        case Intent.GREETING if is_mid_game:  # a secret would be taken for a guess
            return cards.notice(f"{_('Hello!')}\n{help_pointer()}")
        case Intent.THANKS if is_mid_game:
            return cards.notice(_("Any time!"))
        case Intent.GREETING:
            words = " ".join([_("Hello!"), *(each.introduction() for each in sections)]).strip()
            return cards.notice(f"{words}\n{help_pointer()}")
        case Intent.THANKS:
            return cards.notice(_("Any time! Send me another secret whenever you like."))
        case Intent.HELP:
            return first_screen(sections, ServerSettings())
        case Intent.HINT:
            return cards.notice(
                _("Hints are for finding my secret. `/guess` starts a game of that.")
            )
        case Intent.STOP:
            return cards.notice(_("Nothing is running here."))
    return None


def buttons_for(readings: Sequence[Reading]) -> Card:
    return Card(cards.rows([action.button(label) for action, label in readings]))


def which_meaning(readings: Sequence[Reading]) -> Card:
    if len(readings) == 1:
        [(action, label)] = readings
        return cards.offer(
            _("That isn't an answer to my last message. Is this what you meant?"), action, label
        )
    card = cards.notice(_("Which did you mean?")) + buttons_for(readings)
    return replace(card, topic=Topic(Cancel(), is_question=True))  # a yes chooses neither


def misfit(reason: Misfit) -> Card:
    return cards.notice(f"{reason.why}\n{help_pointer()}")


def not_a_command() -> Card:
    return cards.notice(
        _(
            "That reached me as plain text. For a command such as `/help`, type `/` and pick it "
            "from the list that opens."
        )
    )
