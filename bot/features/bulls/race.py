"""Races: everyone gets the same secret and a few minutes, and guesses in private."""

from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom
from sqlite3 import Connection
from typing import Any

from bot.core import names
from bot.core.request import Request
from bot.core.service import reads, writes
from bot.features.bulls.state import BULLS, JUST_SOLVED, Race, Racer, RaceSettings
from bot.games import results, seasons, store
from bot.games.matches import check_seated_or_moderator
from bot.games.results import Result
from bot.games.rows import Ending, GameRow, Seat, Timer
from bot.games.service import GameService, Occupied
from engine.bulls.codes import Variant
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess, check_playable, pick_secret
from engine.bulls.solver import solve
from engine.errors import Refusal

MOST_RACERS = 25
MOST_GUESSES = 30
_GATHERING = timedelta(minutes=15)


class RaceService(GameService[Race]):
    kind = "race"
    slot = BULLS
    exported_settings = ("variant", "minutes")

    def read(self, row: GameRow) -> Race:
        return Race(row, RaceSettings.model_validate_json(row.settings))

    def occupied(self, row: GameRow) -> Occupied:
        return Occupied("A race is on here: {link}. Tap Join to take part.", link=row.link)

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return super().export(settings, seat) | {"your_seconds": settings["done"].get(str(seat))}

    async def open(self, request: Request, variant: Variant, minutes: int) -> Race:
        return await self._open(request, await self._draw(variant, minutes), [request.user_id])

    async def next_round(self, request: Request, last: Race) -> Race:
        """It begins at once, with whoever guessed in the last one."""
        settings = await self._draw(last.settings.variant, last.settings.minutes)
        again = [move.user_id for move in last.row.moves if move.user_id]
        people = list(dict.fromkeys([request.user_id, *again]))[:MOST_RACERS]
        return await self._open(request, settings.model_copy(update={"has_begun": True}), people)

    @reads
    def joined(self, db: Connection, request: Request) -> int | None:
        """The race here that a person's `/guess` is for, even if it has only just ended."""
        rows = db.execute(
            """SELECT id FROM (SELECT id, kind, ended_at FROM games
                    WHERE channel_id = ? AND slot = ? ORDER BY id DESC LIMIT 1)
                JOIN seats ON game_id = id
                WHERE kind = ? AND user_id = ? AND (ended_at IS NULL OR ended_at > ?)""",
            (
                request.channel_id,
                BULLS.name,
                self.kind,
                request.user_id,
                (self._clock() - JUST_SOLVED).timestamp(),
            ),
        )
        return next((game_id for (game_id,) in rows), None)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Race:
        """Latecomers are welcome, on the same clock."""
        race = self._running(db, request, game_id)
        seats = race.row.seats
        if race.seat_of(request.user_id):
            raise Refusal("You are in this race already.")
        if len(seats) == MOST_RACERS:
            raise Refusal("Every seat is taken.")
        names.remember(db, request.guild_id, request.names)
        store.put_seats(db, game_id, [Seat(seats[-1].number + 1, request.user_id)])
        return self._save(db, race)

    @writes
    def leave(self, db: Connection, request: Request, game_id: int) -> Race:
        race = self._running(db, request, game_id)
        if not race.seat_of(request.user_id):
            raise Refusal("You have no seat to leave.")
        self.withdraw(db, race, request.user_id)
        return self.read(store.get(db, game_id))

    @writes
    def begin(self, db: Connection, request: Request, game_id: int) -> Race:
        race = self._running(db, request, game_id)
        if race.settings.has_begun:
            raise Refusal("The race has already begun.")
        if request.user_id != (host := race.row.started_by):
            raise Refusal("It is for {host} to start this game.", host=race.row.name(host))
        settings = race.settings.model_copy(update={"has_begun": True})
        store.set_settings(db, game_id, settings.model_dump_json())
        return self.read(store.advance(db, game_id, self._clock(), self._timer(settings)))

    async def racing(self, request: Request, game_id: int) -> tuple[Race, Racer]:
        race = await self.current(request, game_id)
        return race, self._racing(request, race)

    @writes
    def guess(self, db: Connection, request: Request, game_id: int, text: str) -> Race:
        race = self._running(db, request, game_id)
        racer, settings = self._racing(request, race), race.settings
        left = race.row.timer.deadline - self._clock()
        if left <= timedelta():
            raise Refusal("Time is up.")
        code = read_guess(settings.variant, text)
        check_guess(settings.variant, code, [clue.guess for clue in racer.clues])
        store.add_move(db, race.row, request.user_id, code)
        if code == settings.secret:  # by the deadline, which an outage moves
            seconds = (timedelta(minutes=settings.minutes) - left).total_seconds()
            return self._save(db, race, {racer.seat.number: seconds})
        return self._save(
            db, race, {racer.seat.number: None} if len(racer.clues) + 1 == MOST_GUESSES else {}
        )

    def check_may_stop(self, request: Request, state: Race) -> None:
        check_seated_or_moderator(request, state)

    def stop(self, db: Connection, state: Race, user_id: int) -> None:
        """A racer drops out, so that nobody can void a race that they are losing."""
        if state.seat_of(user_id):
            self.withdraw(db, state, user_id)
        else:
            self.end(db, state.row, Ending.STOPPED, counts=False)

    def withdraw(self, db: Connection, state: Race, user_id: int) -> None:
        row, seat = state.row, state.seat_of(user_id)
        assert seat is not None
        if state.settings.has_begun:
            self._save(db, state, {seat.number: state.racer(seat).seconds})
        elif others := [other.user_id for other in row.seats if other.user_id and other != seat]:
            store.remove_seat(db, row.id, seat.number)
            store.hand_over(db, row.id, others[0])
            store.advance(db, row.id, self._clock(), row.timer)
        else:
            self.end(db, row, Ending.STOPPED, counts=False)

    def time_out(self, db: Connection, state: Race) -> None:
        if state.settings.has_begun:
            self._finish(db, state)
        else:
            self.end(db, state.row, Ending.EXPIRED, counts=False)

    async def _draw(self, variant: Variant, minutes: int) -> RaceSettings:
        check_playable(variant)
        secret = pick_secret(variant, SystemRandom())
        par = len(await self._workers.solving.run(solve, secret, variant=variant))
        return RaceSettings(variant=variant, minutes=minutes, secret=secret, par=par)

    @writes
    def _open(
        self, db: Connection, request: Request, settings: RaceSettings, people: Sequence[int]
    ) -> Race:
        seats = [Seat(*seat) for seat in enumerate(people, start=1)]
        return self._create(db, request, settings, self._timer(settings), seats)

    def _racing(self, request: Request, race: Race) -> Racer:
        if (seat := race.seat_of(request.user_id)) is None:
            raise self.occupied(race.row)
        if not race.settings.has_begun:
            raise Refusal("The race hasn't started yet: {link}", link=race.row.link)
        if (racer := race.racer(seat)).is_done:
            raise Refusal(
                "Your race is run. The others are still guessing: {link}", link=race.row.link
            )
        return racer

    def _save(
        self, db: Connection, race: Race, done: dict[int, float | None] | None = None
    ) -> Race:
        row = race.row
        if done:
            settings = race.settings.model_copy(update={"done": race.settings.done | done})
            store.set_settings(db, row.id, settings.model_dump_json())
        race = self.read(store.advance(db, row.id, self._clock(), row.timer))
        return self._finish(db, race) if len(race.settings.done) == len(race.row.seats) else race

    def _finish(self, db: Connection, race: Race) -> Race:
        solvers = [racer.seat for racer in race.standings if racer.seconds is not None]
        ranked = [seat._replace(rank=place) for place, seat in enumerate(solvers, start=1)]
        store.put_seats(db, race.row.id, ranked)
        return self.read(self.end(db, race.row, Ending.WON if solvers else Ending.TIMED_OUT))

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """It takes two who guessed to make a race."""
        guessers = {move.user_id for move in row.moves if move.user_id}
        winner = next((seat.user_id for seat in row.seats if seat.rank == 1), None)
        if len(guessers) > 1:
            results.add_results(db, (Result(each, row.kind, each == winner) for each in guessers))
            seasons.add_win(db, row, winner)

    def _timer(self, settings: RaceSettings) -> Timer:
        length = timedelta(minutes=settings.minutes) if settings.has_begun else _GATHERING
        return Timer(self._clock() + length)
