"""A server's own rules for games."""

from collections.abc import Container
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from bot.core import servers
from bot.core.request import Request
from bot.core.service import Service, reads, writes
from engine.bulls.codes import Mode
from engine.checkers.levels import DEFAULT_LEVEL, Level
from engine.errors import Refusal


class NotInServer(Refusal):
    """It takes a server that the bot is a member of."""


class ServerSettings(BaseModel, frozen=True):
    channels: tuple[int, ...] = ()
    """Where games may be started, threads included. With none named, anywhere."""
    mode: Mode = Mode.DIGITS
    level: Level = DEFAULT_LEVEL
    turn_minutes: int = 24 * 60

    def check_allows_games(self, request: Request) -> None:
        if self.channels and not {request.channel_id, request.parent_id} & set(self.channels):
            places = ", ".join(f"<#{channel_id}>" for channel_id in self.channels)
            raise Refusal(f"This server keeps games to {places}. A DM with me works too.")


def rules(db: Connection, request: Request) -> ServerSettings:
    if request.server_id is None:
        return ServerSettings()
    return ServerSettings.model_validate_json(servers.rules(db, request.server_id))


def server_of(request: Request, what: str) -> int:
    """The server that is being asked from. `what` names the thing that needs one."""
    if request.server_id is None:
        raise NotInServer(f"{what} needs a server that I am a member of, and this isn't one.")
    return request.server_id


class ServerSettingsService(Service):
    @reads
    def rules(self, db: Connection, request: Request) -> ServerSettings:
        return rules(db, request)

    async def mode(self, request: Request, asked: str | None) -> Mode:
        return Mode(asked) if asked else (await self.rules(request)).mode

    async def level(self, request: Request, asked: str | None, players: int) -> Level:
        if asked:
            return Level(asked)
        usual = (await self.rules(request)).level
        return DEFAULT_LEVEL if usual is Level.CLASSIC and players > 2 else usual

    async def to_change(self, request: Request) -> ServerSettings:
        _managed_server(request)
        return await self.rules(request)

    async def keep_to_channels(self, guild_id: int, existing: Container[int]) -> None:
        """Drop the allowed channels that have been deleted, or games could start nowhere."""
        stored = ServerSettings.model_validate_json(
            await self._database.read(servers.rules, guild_id)
        )
        if any(channel_id not in existing for channel_id in stored.channels):
            await self._drop_channels(guild_id, existing)

    @writes
    def _drop_channels(self, db: Connection, guild_id: int, existing: Container[int]) -> None:
        old = ServerSettings.model_validate_json(servers.rules(db, guild_id))
        kept = tuple(channel_id for channel_id in old.channels if channel_id in existing)
        servers.set_rules(db, guild_id, old.model_copy(update={"channels": kept}).model_dump_json())

    @writes
    def change(self, db: Connection, request: Request, changes: dict[str, Any]) -> ServerSettings:
        guild_id = _managed_server(request)
        changed = ServerSettings.model_validate(dict(rules(db, request)) | changes)
        servers.set_rules(db, guild_id, changed.model_dump_json())
        return changed


def _managed_server(request: Request) -> int:
    guild_id = server_of(request, "Changing settings")
    if not request.is_manager:
        raise Refusal("The settings are for people who can manage this server.")
    return guild_id
