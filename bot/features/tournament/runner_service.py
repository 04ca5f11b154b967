"""The transactions of the runner.

Pending work is derived from the stored tournament, so after a kill the same step is taken again.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from sqlite3 import Connection

from bot.core.request import Request
from bot.core.service import Resources, Schedule, Service, reads, writes, writes_unsynced
from bot.features.tournament.formats import read_tournament
from bot.features.tournament.service import TournamentService, request_step
from bot.features.tournament.state import Tournament
from bot.games import store
from bot.games.options import GameOptions
from bot.games.registry import GameRegistry
from bot.games.state import Ending, GameState
from bot.games.threads import ThreadProblem
from engine.errors import Refusal

_TOO_LATE = timedelta(minutes=10)
"""After an outage this long, people are assumed to have stopped waiting for a scheduled start."""


class RunnerService(Service):
    def __init__(self, resources: Resources, games: GameRegistry) -> None:
        super().__init__(resources)
        self._games = games
        self._tournaments = games.service(TournamentService)

    def steps_due(self, db: Connection, _now: datetime) -> Schedule:
        return db.execute("SELECT tournament_id, due_at FROM tournament_steps ORDER BY due_at")

    @writes
    def start_if_scheduled(self, db: Connection, tournament_id: int) -> Tournament:
        """Start it if its time has come. If it cannot start, it waits to be started by hand."""
        tournament, now = _load(db, tournament_id), self._clock.now()
        settings, starts_at = tournament.settings, tournament.settings.starts_at
        if tournament.row.ending or not starts_at or now < starts_at:
            return tournament
        settings.starts_at, settings.announce_at = None, now
        if now < starts_at + _TOO_LATE:
            with suppress(Refusal):
                return self._tournaments.begin(db, tournament)
        return self._tournaments.save(db, tournament)

    @reads
    def outdated_games(self, db: Connection, tournament_id: int) -> list[int]:
        """Return those of its games whose cards are out of date."""
        query = """SELECT id FROM tournament_games CROSS JOIN games ON id = game_id
            WHERE tournament_id = ? AND shown_revision < revision"""
        return [game_id for (game_id,) in db.execute(query, (tournament_id,))]

    def is_announcement_due(self, tournament: Tournament) -> bool:
        due_at, is_reminder = tournament.settings.announce_at, tournament.settings.starts_at
        return due_at is not None and (not is_reminder or self._clock.now() >= due_at)

    @writes
    def note_announced(self, db: Connection, seen: Tournament) -> None:
        settings = _load(db, seen.row.id).settings
        if settings.announce_at == seen.settings.announce_at:
            settings.announce_at = None
            store.set_settings(db, seen.row.id, settings)

    @writes
    def note_thread(
        self, db: Connection, tournament_id: int, seats: list[int], thread_id: int
    ) -> None:
        tournament = _load(db, tournament_id)
        tournament.settings.thread_problem = tournament.settings.threads_at = None
        for game in tournament.unfinished:
            if game.seats == seats:
                game.channel_id = thread_id
        store.set_settings(db, tournament_id, tournament.settings)

    @writes
    def note_thread_problem(
        self, db: Connection, tournament_id: int, problem: ThreadProblem, retry_at: datetime
    ) -> None:
        """Record why a thread failed to open. A rate limit also holds the round's clock."""
        tournament = _load(db, tournament_id)
        settings, deadline = tournament.settings, None
        if problem is ThreadProblem.RATE_LIMIT:
            settings.threads_at, deadline = retry_at, retry_at + tournament.longest_round
        if tournament.next_to_open and (deadline or problem is not settings.thread_problem):
            settings.thread_problem = problem
            self._tournaments.save(db, tournament, deadline)

    async def create_next_game(self, tournament: Tournament, channel_id: int) -> GameState | None:
        """Create the round's next game, unless its players have dropped out meanwhile."""
        service = self._tournaments.service_for(tournament.options.game)
        options = await service.prepare(tournament.options)
        return await self._create_next_game(tournament.row.id, channel_id, options)

    @writes_unsynced
    def note_card(self, db: Connection, tournament_id: int, game_id: int, message_id: int) -> None:
        tournament = _load(db, tournament_id)
        for game in tournament.unfinished:
            if game.game_id == game_id:
                game.message_id = message_id
        store.set_settings(db, tournament_id, tournament.settings)

    @writes_unsynced
    def plan_next_step(self, db: Connection, tournament_id: int) -> None:
        tournament = _load(db, tournament_id)
        settings = tournament.settings
        if settings.starts_at and not tournament.row.ending:
            request_step(db, tournament_id, settings.announce_at or settings.starts_at)
        elif not (self.is_announcement_due(tournament) or tournament.next_to_open):
            db.execute("DELETE FROM tournament_steps WHERE tournament_id = ?", (tournament_id,))

    @writes
    def _create_next_game(
        self, db: Connection, tournament_id: int, channel_id: int, options: GameOptions
    ) -> GameState | None:
        tournament = _load(db, tournament_id)
        row, game = tournament.row, tournament.next_to_open
        if game is None or game.channel_id != channel_id:
            return None
        if not tournament.uses_threads:  # people may have come or gone since it was paired
            game.seats = [seat.number for seat in tournament.people]
        service = self._tournaments.service_for(options.game)
        if occupant := store.running(db, channel_id, service.slot.name):
            self._games.service_of(occupant).end(db, occupant, Ending.STOPPED, counts=False)
        first, *others = map(tournament.user_id, game.seats)
        request = Request(first, channel_id, row.guild_id)
        state = service.arrange(db, request, options, others, row.language)
        game.game_id = state.row.id
        query = "INSERT INTO tournament_games (game_id, tournament_id) VALUES (?, ?)"
        db.execute(query, (state.row.id, row.id))
        # The round's clock starts once its last game can be played.
        self._tournaments.save(db, tournament, self._clock.now() + tournament.longest_round)
        return state


def _load(db: Connection, tournament_id: int) -> Tournament:
    return read_tournament(store.get(db, tournament_id))
