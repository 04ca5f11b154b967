"""Races: everyone guesses the same secret in private, and the fewest guesses wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import Field

from bot.core import bans
from bot.core.request import Request
from bot.core.service import reads, writes
from bot.features.bulls.options import BULLS, JUST_SOLVED, BullsOptions
from bot.games import stats, store
from bot.games.lobbies import take_next_seat
from bot.games.points import SAME_EVENING, Total, add_up, points_for_place
from bot.games.service import LeaveReason, SeatedService, SlotOccupied
from bot.games.state import Ending, GameRow, GameState, NewGame, Seat, Timer
from engine.bulls.codes import Clue, score
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess, pick_secret
from engine.bulls.solver import solve
from engine.errors import Refusal

MAX_RACERS = 25
MAX_GUESSES = 30


class RaceOptions(BullsOptions, frozen=True):
    game: str = "race"
    minutes: int = 5
    has_next_round: bool = True
    after: int = 0
    """The id of the race whose totals it continues, if any."""

    @property
    def seats(self) -> int:
        return MAX_RACERS


class RaceSettings(RaceOptions, frozen=True):
    secret: str = Field(repr=False)
    par: int = Field(repr=False)
    """How many guesses the bot's own solver needs. It is hidden, since a low one is a clue."""
    done: dict[int, float | None] = Field(default_factory=dict)
    """By seat, in order: the seconds that a solve took, or None for someone who is out."""
    earlier_rounds: tuple[int, ...] = ()
    """The ids of the races that led to this one by Next round."""
    totals: tuple[Total, ...] = ()
    """The points over all those rounds and this one, set when it ends."""


class Racer(NamedTuple):
    seat: Seat
    clues: list[Clue]
    is_done: bool
    seconds: float | None

    @property
    def is_lucky(self) -> bool:
        """Whether they solved it at the first guess, which is luck or a leak and takes no place."""
        return self.seconds is not None and len(self.clues) == 1 and self.seat.rank is None

    @property
    def has_place(self) -> bool:
        return self.seconds is not None and not self.is_lucky

    @property
    def has_left(self) -> bool:
        return self.is_done and self.seconds is None and len(self.clues) < MAX_GUESSES


@dataclass(frozen=True)
class Race(GameState):
    settings: RaceSettings

    @property
    def standings(self) -> list[Racer]:
        """The racers: solvers by guesses and then time, then first-guess solvers, then the rest."""
        racers = {seat.number: self.racer(seat) for seat in self.row.seats}
        solvers = [racers[seat] for seat, took in self.settings.done.items() if took is not None]
        others = [racer for racer in racers.values() if racer.seconds is None]
        return sorted(solvers, key=lambda racer: (racer.is_lucky, len(racer.clues))) + others

    @property
    def places_so_far(self) -> dict[int, int]:
        placed = [racer.seat.number for racer in self.standings if racer.has_place]
        return {seat: place for place, seat in enumerate(placed, start=1)}

    @property
    def belongs_at_bottom(self) -> bool:
        return self.row.ending is not None

    def may_be_ended_for_all_by(self, request: Request) -> bool:
        return request.is_moderator

    def clues(self, seat: Seat) -> list[Clue]:
        guesses = [move.text for move in self.row.moves if move.seat == seat.number]
        return [Clue(guess, score(self.settings.secret, guess)) for guess in guesses]

    def racer(self, seat: Seat) -> Racer:
        done = self.settings.done
        return Racer(seat, self.clues(seat), seat.number in done, done.get(seat.number))

    def waits_for(self, user_id: int) -> bool:
        seat = self.seat_of(user_id)
        return seat is not None and seat.number not in self.settings.done


_STILL_PRESENT = timedelta(minutes=5)
"""For this long after a race, its racers are assumed to be still present."""


class RaceService(SeatedService[Race, RaceOptions]):
    kind = "race"
    slot = BULLS
    exported_settings = ("variant", "minutes")
    lobby_timeout = timedelta(minutes=15)

    def read(self, row: GameRow) -> Race:
        return Race(row, RaceSettings.model_validate_json(row.settings))

    def occupied(self, row: GameRow) -> SlotOccupied:
        return SlotOccupied("A race is running here: {link}. Tap Join to take part.", link=row.link)

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return super().export(settings, seat) | {"your_seconds": settings["done"].get(str(seat))}

    async def prepare(self, options: RaceOptions) -> RaceSettings:
        """Draw the secret, and have the solver set the par."""
        variant = options.variant
        secret = pick_secret(variant, SystemRandom())
        par = len(await self._workers.solving.run(solve, secret, variant=variant))
        return RaceSettings(**dict(options), secret=secret, par=par)

    def set_up(
        self, db: Connection, request: Request, options: RaceOptions, people: Sequence[int]
    ) -> NewGame:
        last = store.find(db, options.after)
        earlier = (*self.read(last).settings.earlier_rounds, last.id) if last else ()
        settings = options.model_copy(update={"earlier_rounds": earlier})
        people = [each for each in people if not bans.is_banned(db, request.guild_id, each)]
        seats = [Seat(number, user_id) for number, user_id in enumerate(people, start=1)]
        deadline = self._clock.now() + timedelta(minutes=options.minutes)
        return NewGame(settings, Timer(deadline), seats)

    def next_round(self, request: Request, last: Race) -> tuple[RaceOptions, list[int]]:
        """Return the next race's options, and the other racers if they are still present."""
        assert last.row.ended_at is not None
        since, settings = self._clock.now() - last.row.ended_at, last.settings
        after = last.row.id if since < SAME_EVENING else 0
        options = RaceOptions(variant=settings.variant, minutes=settings.minutes, after=after)
        if since > _STILL_PRESENT or not last.seat_of(request.user_id):
            return options, []
        stayers = [each.seat.user_id for each in last.standings if each.clues and not each.has_left]
        return options, [user_id for user_id in stayers if user_id and user_id != request.user_id]

    @reads
    def joined(self, db: Connection, request: Request) -> Race | None:
        """Return the race that a person's `/guess` is for, even if it has just ended."""
        now = self._clock.now()
        rows = db.execute(
            """SELECT id FROM games JOIN seats ON game_id = id
                WHERE kind = :kind AND user_id = :user AND id = coalesce(
                    (SELECT id FROM games
                        WHERE channel_id = :channel AND slot = :slot AND ended_at IS NULL),
                    (SELECT id FROM games WHERE channel_id = :channel AND slot = :slot
                        AND ended_at > :since AND ended_at <= :now ORDER BY ended_at DESC))""",
            {
                "kind": self.kind,
                "user": request.user_id,
                "channel": request.channel_id,
                "slot": BULLS.name,
                "since": (now - _STILL_PRESENT).timestamp(),
                "now": now.timestamp(),
            },
        )
        race = next((self.read(store.get(db, game_id)) for (game_id,) in rows), None)
        if race is None or race.row.ended_at is None:
            return race
        was_still_guessing = race.waits_for(request.user_id)
        return race if was_still_guessing or now - race.row.ended_at < JUST_SOLVED else None

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Race:
        """Seat a latecomer, on the same clock as the rest."""
        race = self._running(db, request, game_id)
        take_next_seat(db, request, race, MAX_RACERS)
        for service in self._kinds.values():
            service.on_late_join(db, request, race.row)
        return self._advance(db, race)

    async def racing(self, request: Request, game_id: int) -> tuple[Race, Racer]:
        race = await self.current(request, game_id)
        return race, self._racing(request, race)

    @writes
    def guess(self, db: Connection, request: Request, game_id: int, text: str) -> Race:
        race = self._running(db, request, game_id)
        racer, settings = self._racing(request, race), race.settings
        code = read_guess(settings.variant, text)
        check_guess(settings.variant, code, [clue.guess for clue in racer.clues])
        store.add_move(db, race.row, request.user_id, code, racer.seat.number)
        if code == settings.secret:
            left = max(timedelta(), race.row.timer.deadline - self._clock.now())
            taken = timedelta(minutes=settings.minutes) - left  # which leaves out any outage
            return self._finish_racer(db, race, racer.seat, max(0, taken.total_seconds()))
        if len(racer.clues) + 1 == MAX_GUESSES:
            return self._finish_racer(db, race, racer.seat, seconds=None)
        return self._advance(db, race)

    def leave(self, db: Connection, state: Race, user_id: int, reason: LeaveReason) -> None:
        """Take a racer out. They keep any place that they have reached, unless they are removed."""
        if seat := state.seat_of(user_id):
            seconds = None if reason.is_forced else state.racer(seat).seconds
            self._finish_racer(db, state, seat, seconds)

    def on_deadline(self, db: Connection, state: Race) -> None:
        self._finish(db, state)

    def _racing(self, request: Request, race: Race) -> Racer:
        if (seat := race.seat_of(request.user_id)) is None:
            raise self.occupied(race.row)
        if (racer := race.racer(seat)).is_done:
            raise Refusal(
                "You've finished. The others are still guessing: {link}", link=race.row.link
            )
        return racer

    def _advance(self, db: Connection, race: Race) -> Race:
        return self.read(store.advance(db, race.row.id, self._clock.now(), race.row.timer))

    def _finish_racer(self, db: Connection, race: Race, seat: Seat, seconds: float | None) -> Race:
        """Note that a racer is done, and end the race if they were the last."""
        done = race.settings.done | {seat.number: seconds}
        race = self._change_settings(db, race.row, race.settings, done=done)
        is_last = len(done) == len(race.row.seats)
        return self._finish(db, race) if is_last else self._advance(db, race)

    def _finish(self, db: Connection, race: Race) -> Race:
        ranks = race.places_so_far
        if race.settings.earlier_rounds:
            self._change_settings(db, race.row, race.settings, totals=_totals(db, race, ranks))
        return self.read(self.end(db, race.row, Ending.WON if ranks else Ending.TIMED_OUT, ranks))

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Count the race if at least two people guessed. First-guess solves are left out."""
        guessers = [racer for racer in self.read(row).standings if racer.clues]
        if len(guessers) < 2:
            return
        for racer in guessers:
            if (user_id := racer.seat.user_id) and not racer.is_lucky:
                stats.add_result(db, user_id, row.kind, won=racer.seat.rank == 1)
                if racer.seat.rank == 1:
                    stats.add_win(db, row, user_id)


def _totals(db: Connection, race: Race, ranks: Mapping[int, int]) -> tuple[Total, ...]:
    """Add up the racers' points from these ranks and from the earlier rounds."""
    seats = race.row.seats
    earlier = [
        {seat.number: places.get(seat.user_id or 0, 0) for seat in seats}
        for places in (store.places(db, game_id) for game_id in race.settings.earlier_rounds)
    ]
    rounds = [
        {seat: points_for_place(place) for seat, place in places.items()}
        for places in (*earlier, ranks)
    ]
    return tuple(add_up((seat.number for seat in seats), rounds))
