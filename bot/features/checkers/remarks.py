"""The line on a checkers card that says what has just happened."""

from math import ceil

from bot.core.i18n import _, ngettext
from bot.features.checkers.marks import marble_marks
from bot.features.checkers.state import CheckersState
from engine.checkers.events import Event, Kind, latest_event
from engine.checkers.mistakes import straggler
from engine.checkers.threats import is_filling_rivals_goal

_STALL_WARNING_ROUNDS = 5


def remark(state: CheckersState) -> str:
    """Return a warning, an event or the move's number, short enough for one line on a phone."""
    game, player = state.game, state.game.position.turn
    if is_filling_rivals_goal(game.position):
        return "⚠️ " + _("Leave your corner, or you'll lose!")
    if (rounds := ceil(game.turns_to_stall / len(game.position.playing))) <= _STALL_WARNING_ROUNDS:
        return "⚠️ " + ngettext(
            "No progress: ends in {count} move.", "No progress: ends in {count} moves.", rounds
        )
    if event := latest_event(game):
        return _describe(state, event)
    return _("Move {number}", number=1 + sum(turn.player == player for turn in game.turns))


def _describe(state: CheckersState, event: Event) -> str:
    position, count = state.game.position, event.size
    match event.kind:
        case Kind.LAST_STRETCH:
            return "🏁 " + ngettext(
                "Almost there: {count} step to go.", "Almost there: {count} steps to go.", count
            )
        case Kind.LONGEST_CHAIN:
            return "🔥 " + ngettext(
                "{count} hop, your longest chain yet!",
                "{count} hops, your longest chain yet!",
                count,
            )
        case Kind.LADDER_USED if state.is_between_people:
            return "🪜 " + _("Your marbles were used as a ladder.")
        case Kind.LADDER_USED:
            return "🪜 " + _("I used your marbles as a ladder.")
        case Kind.LEAD_TAKEN:
            return "📈 " + ngettext(
                "You now lead by {count} step.", "You now lead by {count} steps.", count
            )
        case Kind.LEAD_LOST:
            return "📉 " + ngettext(
                "You're now {count} step behind.", "You're now {count} steps behind.", count
            )
        case Kind.LEFT_BEHIND:
            letter = marble_marks(state.game)[straggler(position, position.turn)[0]]
            return "🐢 " + ngettext(
                "Marble {letter} lags by {count} step.",
                "Marble {letter} lags by {count} steps.",
                count,
                letter=letter,
            )
