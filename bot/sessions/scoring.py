"""What a finished game does to people's totals and ratings."""

import math
from collections.abc import Container, Mapping
from sqlite3 import Connection

from openskill.models import BradleyTerryFull

from bot.store import results, servers
from bot.store.records import Ending, Kind, Record, Seat
from bot.store.results import Rating, Result

# With this beta, a gap between two settled ratings means what the same gap in Elo means.
_MODEL = BradleyTerryFull(mu=1300, sigma=400, beta=400 / math.log(10) / math.sqrt(2), tau=12)
_NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, games=0)
_ANCHOR_SIGMA = 1


def score_puzzle(db: Connection, record: Record) -> None:
    """Everyone who guessed shares the result."""
    guessers = {move.user_id for move in record.moves if move.user_id}
    won = record.ending is Ending.WON
    results.add_results(db, (Result(user_id, record.kind, won) for user_id in guessers))
    if won and not record.helped:
        results.add_guess_count(db, guessers, len(record.moves))


def score_match(
    db: Connection, record: Record, done: Container[int], anchors: Mapping[str, int]
) -> None:
    """Count a ranked game for the seats that are `done` with it.

    `anchors` are the fixed ratings of the bot's levels.
    """
    people = {seat.user_id: seat for seat in record.seats if seat.user_id and seat.number in done}
    names = [str(record.kind)]
    if record.kind is Kind.CHECKERS and len(record.seats) == 2:
        names += [level_tally(seat.level) for seat in record.seats if seat.level]
    is_shared = sum(seat.rank == 1 for seat in record.seats) > 1
    results.add_results(
        db,
        (
            Result(user_id, name, seat.rank == 1 and not is_shared, seat.rank == 1 and is_shared)
            for user_id, seat in people.items()
            for name in names
        ),
    )
    if record.guild_id and not record.answers_only:
        servers.add_members(db, record.guild_id, people)
    if not (record.helped or record.weakened):
        _rate(db, record, people, anchors)


def level_tally(level: str) -> str:
    return f"{Kind.CHECKERS}:{level}"


def _rate(
    db: Connection, record: Record, user_ids: Container[int], anchors: Mapping[str, int]
) -> None:
    before = [_rating(db, record.kind, seat, anchors) for seat in record.seats]
    after = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before],
        ranks=[float(seat.rank or 0) for seat in record.seats],
    )
    for seat, old, [new] in zip(record.seats, before, after, strict=True):
        if seat.user_id and seat.user_id in user_ids:
            rating = Rating(new.mu, new.sigma, old.games + 1)
            results.set_rating(db, seat.user_id, record.kind, rating)


def _rating(db: Connection, kind: Kind, seat: Seat, anchors: Mapping[str, int]) -> Rating:
    if seat.user_id is not None:
        return results.ratings(db, seat.user_id).get(kind, _NEWCOMER)
    assert seat.level is not None
    return Rating(anchors[seat.level], _ANCHOR_SIGMA, games=0)
