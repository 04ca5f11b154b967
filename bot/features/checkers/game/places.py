"""The places of a table from which people have left."""

from collections.abc import Mapping, Sequence

from bot.features.checkers.game.state import CheckersState
from bot.games.rows import Seat
from engine.checkers.board import Corner


def with_leaver(state: CheckersState, leaver: Seat) -> list[Seat]:
    """The seats, with a leaver given the last place that is free."""
    seats = state.row.seats
    last = sum(seat.rank is None for seat in seats)
    return [leaver._replace(rank=last) if seat.number == leaver.number else seat for seat in seats]


def leavers_last(seats: Sequence[Seat], ranks: Mapping[Corner, int]) -> dict[Corner, int]:
    """Keep the place of each seat that was ranked on leaving, and close up the rest."""
    stayed = [ranks[seat.number] for seat in seats if seat.rank is None]
    return {
        seat.number: seat.rank or 1 + sum(other < ranks[seat.number] for other in stayed)
        for seat in seats
    }
