"""Beginning a race, guessing in it, and ranking it."""

from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom
from sqlite3 import Connection
from typing import Any

from bot.core.request import Request
from bot.core.service import reads, writes
from bot.features.bulls.race.state import (
    MOST_GUESSES,
    MOST_RACERS,
    Race,
    RaceOptions,
    Racer,
    RaceSettings,
)
from bot.features.bulls.slot import BULLS, JUST_SOLVED
from bot.games import results, seasons, store
from bot.games.checks import Occupied, check_seated_or_moderator
from bot.games.lobbies import take_next_seat
from bot.games.rows import Ending, GameRow, Opening, Seat, Timer
from bot.games.service import SeatedService
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess, pick_secret
from engine.bulls.solver import solve
from engine.errors import Refusal


class RaceService(SeatedService[Race, RaceOptions]):
    kind = "race"
    slot = BULLS
    options_type = RaceOptions
    exported_settings = ("variant", "minutes")
    lobby_life = timedelta(minutes=15)

    def read(self, row: GameRow) -> Race:
        return Race(row, RaceSettings.model_validate_json(row.settings))

    def occupied(self, row: GameRow) -> Occupied:
        return Occupied("A race is on here: {link}. Tap Join to take part.", link=row.link)

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return super().export(settings, seat) | {"your_seconds": settings["done"].get(str(seat))}

    async def prepare(self, options: RaceOptions) -> RaceOptions:
        """Draw the secret, and have the solver set the par."""
        variant = options.variant
        secret = pick_secret(variant, SystemRandom())
        par = len(await self._workers.solving.run(solve, secret, variant=variant))
        drawn = RaceSettings(variant=variant, minutes=options.minutes, secret=secret, par=par)
        return options.model_copy(update={"drawn": drawn})

    def set_up(
        self, _db: Connection, _request: Request, options: RaceOptions, people: Sequence[int]
    ) -> Opening:
        assert options.drawn is not None
        seats = [Seat(number, user_id) for number, user_id in enumerate(people, start=1)]
        deadline = self._clock.now() + timedelta(minutes=options.minutes)
        return Opening(options.drawn, Timer(deadline), seats)

    async def next_round(self, request: Request, last: Race) -> Race:
        """Begin another race at once, with whoever guessed in the last one."""
        options = RaceOptions(variant=last.settings.variant, minutes=last.settings.minutes)
        guessers = dict.fromkeys(move.user_id for move in last.row.moves)
        others = [user_id for user_id in guessers if user_id and user_id != request.user_id]
        return await self.start(request, options, others[: MOST_RACERS - 1])

    @reads
    def joined(self, db: Connection, request: Request) -> int | None:
        """The race here that a person's `/guess` is for, even if it has only just ended."""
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
                "since": (now - JUST_SOLVED).timestamp(),
                "now": now.timestamp(),
            },
        )
        return next((game_id for (game_id,) in rows), None)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Race:
        """Seat a latecomer, on the same clock as the rest."""
        race = self._running(db, request, game_id)
        take_next_seat(db, request, race, MOST_RACERS)
        return self._advance(db, race)

    async def racing(self, request: Request, game_id: int) -> tuple[Race, Racer]:
        race = await self.current(request, game_id)
        return race, self._racing(request, race)

    @writes
    def guess(self, db: Connection, request: Request, game_id: int, text: str) -> Race:
        race = self._running(db, request, game_id)
        racer, settings = self._racing(request, race), race.settings
        left = race.row.timer.deadline - self._clock.now()
        if left <= timedelta():
            raise Refusal("Time is up.")
        code = read_guess(settings.variant, text)
        check_guess(settings.variant, code, [clue.guess for clue in racer.clues])
        store.add_move(db, race.row, request.user_id, code)
        if code == settings.secret:
            taken = timedelta(minutes=settings.minutes) - left  # which leaves out any outage
            return self._retire(db, race, racer.seat, max(0, taken.total_seconds()))
        if len(racer.clues) + 1 == MOST_GUESSES:
            return self._retire(db, race, racer.seat, seconds=None)
        return self._advance(db, race)

    def check_may_stop(self, request: Request, state: Race) -> None:
        check_seated_or_moderator(request, state)

    def stop(self, db: Connection, state: Race, user_id: int) -> None:
        """End the race for a moderator. A racer only drops out, so can't void one that is lost."""
        if seat := state.seat_of(user_id):
            self._retire(db, state, seat, state.racer(seat).seconds)
        else:
            self.end(db, state.row, Ending.STOPPED, counts=False)

    def time_out(self, db: Connection, state: Race) -> None:
        self._finish(db, state)

    def _racing(self, request: Request, race: Race) -> Racer:
        if (seat := race.seat_of(request.user_id)) is None:
            raise self.occupied(race.row)
        if (racer := race.racer(seat)).is_done:
            raise Refusal(
                "Your race is run. The others are still guessing: {link}", link=race.row.link
            )
        return racer

    def _advance(self, db: Connection, race: Race) -> Race:
        return self.read(store.advance(db, race.row.id, self._clock.now(), race.row.timer))

    def _retire(self, db: Connection, race: Race, seat: Seat, seconds: float | None) -> Race:
        """Note that a racer is done, and end the race if they were the last."""
        done = race.settings.done | {seat.number: seconds}
        race = self._change_settings(db, race.row, race.settings, done=done)
        is_last = len(done) == len(race.row.seats)
        return self._finish(db, race) if is_last else self._advance(db, race)

    def _finish(self, db: Connection, race: Race) -> Race:
        solvers = [racer.seat for racer in race.standings if racer.seconds is not None]
        ranked = [seat._replace(rank=place) for place, seat in enumerate(solvers, start=1)]
        store.put_seats(db, race.row.id, ranked)
        return self.read(self.end(db, race.row, Ending.WON if solvers else Ending.TIMED_OUT))

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Count the race, if at least two people guessed in it."""
        guessers = {move.user_id for move in row.moves if move.user_id}
        winner = next((seat.user_id for seat in row.seats if seat.rank == 1), None)
        if len(guessers) > 1:
            for user_id in guessers:
                results.add_result(db, user_id, row.kind, won=user_id == winner)
            seasons.add_win(db, row, winner)
