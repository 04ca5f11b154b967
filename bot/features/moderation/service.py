"""Removing someone from games, striking their results, and barring them."""

from enum import StrEnum
from sqlite3 import Connection

from bot.core import bans, servers
from bot.core.bans import BanList
from bot.core.request import Request
from bot.core.servers import server_of
from bot.core.service import Resources, Service, reads, writes
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.service import LeaveReason
from bot.games.state import GameRow
from engine.errors import Refusal


def _strike(db: Connection, guild_id: int, user_id: int) -> None:
    """Take someone off every board. Their results stay stored, so that this can be undone."""
    db.execute("REPLACE INTO struck (guild_id, user_id) VALUES (?, ?)", (guild_id, user_id))
    servers.remove_members(db, guild_id, [user_id])


def _restore(db: Connection, guild_id: int, user_id: int) -> None:
    query = "DELETE FROM struck WHERE guild_id = ? AND user_id = ?"
    was_struck = db.execute(query, (guild_id, user_id)).rowcount
    # A stored name means that they have played there.
    if was_struck and servers.find_name(db, guild_id, user_id):
        servers.add_members(db, guild_id, [user_id])


class Measure(StrEnum):
    REMOVE = "remove"
    STRIKE = "strike"
    RESTORE = "restore"
    BAR = "bar"
    LIFT_BAR = "lift"


class ModerationService(Service):
    def __init__(self, resources: Resources, games: GameRegistry, ban_list: BanList) -> None:
        super().__init__(resources)
        self._games = games
        self._bans = ban_list

    @reads
    def available(self, db: Connection, request: Request, user_id: int) -> list[Measure]:
        """List the measures that can be taken about a member now."""
        guild_id = _moderated_server(request, user_id)
        query = "SELECT 1 FROM struck WHERE guild_id = ? AND user_id = ?"
        return [
            Measure.REMOVE,
            Measure.RESTORE if any(db.execute(query, (guild_id, user_id))) else Measure.STRIKE,
            Measure.LIFT_BAR if bans.is_banned(db, guild_id, user_id) else Measure.BAR,
        ]

    @writes
    def take(self, db: Connection, request: Request, user_id: int, measure: Measure) -> list[int]:
        """Take a measure, and return the ids of the games that it may have changed."""
        guild_id = _moderated_server(request, user_id)
        theirs = [row for row in store.running_of(db, user_id) if row.guild_id == guild_id]
        match measure:
            case Measure.REMOVE:
                states = map(self._games.read, theirs)
                here = [state.row for state in states if state.is_played_in(request.channel_id)]
                self._remove(db, user_id, here, LeaveReason.REMOVED)
            case Measure.STRIKE:
                _strike(db, guild_id, user_id)
            case Measure.RESTORE:
                _restore(db, guild_id, user_id)
            case Measure.BAR:
                self._bans.add(db, guild_id, user_id)
                # Otherwise they would lose them all on time.
                self._remove(db, user_id, theirs, LeaveReason.BANNED)
            case Measure.LIFT_BAR:
                bans.lift(db, guild_id, user_id)
        return [row.id for row in theirs]

    def _remove(
        self, db: Connection, user_id: int, rows: list[GameRow], reason: LeaveReason
    ) -> None:
        for row in store.reload_running(db, rows):
            self._games.service_of(row).leave(db, self._games.read(row), user_id, reason)


def _moderated_server(request: Request, user_id: int) -> int:
    guild_id = server_of(request)
    if not (request.is_moderator or request.is_manager):
        raise Refusal("Only a moderator can do that.")
    if user_id == request.user_id:
        raise Refusal("Pick someone other than yourself.")
    return guild_id
