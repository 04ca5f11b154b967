"""The words that every game with seats shares."""

from discord import ButtonStyle

from bot.core.markup import countdown
from bot.games.ratings import MOST_MEETINGS
from bot.games.rows import Ending, GameRow, Seat, Unrated
from bot.ui.actions import Rematch
from bot.ui.cards import Button

_FORFEITS = {Ending.RESIGNED: "resigned", Ending.TIMED_OUT: "ran out of time"}
_WHY_UNRATED = {
    Unrated.LEFT_EARLY: "left before the game got going",
    Unrated.REPLACED: "a moderator gave their seat to me",
    Unrated.NO_RIVAL: "nobody else really played",
    Unrated.HELPED: "a hint or an undo was used",
    Unrated.RIVAL_HELPED: "a rival had help",
    Unrated.REPEATED: f"only {MOST_MEETINGS} games a day with one person count",
    Unrated.WEAKENED: "I played below my level, being busy or at fault",
}


def name(row: GameRow, seat: Seat) -> str:
    return f"Bot ({seat.level})" if seat.user_id is None else row.name(seat.user_id)


def deadline(row: GameRow) -> str:
    return f"-# Time runs out {countdown(row.timer.deadline)}"


def verdict(row: GameRow) -> str:
    winners = [seat for seat in row.seats if seat.rank == 1]
    if row.ending is Ending.CALLED_OFF:
        return "### Game called off\nIt ended before each side had really played."
    if not winners:
        return "### Game stopped" if row.ending is Ending.STOPPED else "### Game abandoned"
    return f"### 🏆 {name(row, winners[0])} wins" if len(winners) == 1 else "### 🤝 A draw"


def forfeit(row: GameRow) -> str:
    """Who gave the game up and how, if that is how it ended."""
    if row.ending not in _FORFEITS:
        return ""
    last = max((seat for seat in row.seats if not seat.level), key=lambda seat: seat.rank or 0)
    return (
        "Everyone else left first."
        if last.rank == 1
        else f"{name(row, last)} {_FORFEITS[row.ending]}."
    )


def ratings(row: GameRow) -> list[str]:
    """Each person's rating and its change, or why it was left alone."""
    lines = []
    for seat in row.seats:
        if seat.rating is not None and seat.rating_change is not None:
            new = round(seat.rating)
            change = new - round(seat.rating - seat.rating_change)
            lines.append(f"-# {name(row, seat)}: rating {new} ({change:+})")
        elif seat.unrated and seat.rank:
            lines.append(f"-# Unrated for {name(row, seat)}: {_WHY_UNRATED[seat.unrated]}.")
    return lines


def rematch(row: GameRow) -> Button:
    label = "Rematch" if len(row.seats) > 1 else "Play again"
    return Rematch(row.id).button(label, ButtonStyle.success)
