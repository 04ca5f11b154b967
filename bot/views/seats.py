"""The words that every game with seats shares."""

from discord import ButtonStyle

from bot.markup import countdown, mention
from bot.sessions.base import State
from bot.store.records import Ending, Record, Seat
from bot.views import cards
from bot.views.actions import Rematch
from bot.views.cards import Button, Card

_FORFEITS = {Ending.RESIGNED: "resigned", Ending.TIMED_OUT: "ran out of time"}


def name(seat: Seat) -> str:
    return f"Bot ({seat.level})" if seat.user_id is None else mention(seat.user_id)


def deadline(record: Record) -> str:
    return f"-# Time runs out {countdown(record.timer.deadline)}"


def verdict(record: Record) -> str:
    winners = [seat for seat in record.seats if seat.rank == 1]
    if not winners:
        return "### Game stopped" if record.ending is Ending.STOPPED else "### Game abandoned"
    return f"### 🏆 {name(winners[0])} wins" if len(winners) == 1 else "### 🤝 A draw"


def forfeit(record: Record) -> str:
    """Who gave the game up and how, if that is how it ended."""
    if record.ending not in _FORFEITS:
        return ""
    last = max((seat for seat in record.seats if not seat.level), key=lambda seat: seat.rank or 0)
    return (
        "Everyone else left first."
        if last.rank == 1
        else f"{name(last)} {_FORFEITS[record.ending]}."
    )


def why_unrated(record: Record) -> str:
    if record.helped:
        return "-# Unrated: a hint or an undo was used."
    return "-# Unrated: I played below my level, being busy or at fault." if record.weakened else ""


def rematch(record: Record) -> Button:
    label = "Rematch" if len(record.seats) > 1 else "Play again"
    return Rematch(record.id).button(label, ButtonStyle.success)


def reminder(state: State) -> Card:
    assert state.awaited is not None
    sentence = f"⏰ {name(state.awaited)}, a reminder that it's your turn."
    return Card([cards.text(sentence)], pings=[state.awaited.user_id or 0])
