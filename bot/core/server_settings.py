"""What a server's managers have chosen."""

from collections.abc import Container
from datetime import tzinfo
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from bot.core import servers, zones
from bot.core.request import Request
from bot.core.service import Service, reads, writes
from engine.errors import Refusal


class NotInServer(Refusal):
    """Refuses what needs a server that the bot is a member of."""


class ServerSettings(BaseModel, frozen=True, extra="allow"):
    channels: tuple[int, ...] = ()
    """Where games may be started, threads included. With none named, anywhere."""
    language: str | None = None
    timezone: str | None = None
    daily_channel: int | None = None
    daily_hour: int = 0

    @property
    def zone(self) -> tzinfo:
        return zones.zone(self.timezone)

    @property
    def for_games(self) -> dict[str, Any]:
        """The values of the settings that features declare. Each feature reads its own."""
        return self.model_extra or {}

    def check_allows_games(self, request: Request) -> None:
        is_allowed = request.channel_id in self.channels or request.parent_id in self.channels
        if self.channels and not is_allowed:
            raise Refusal(
                "This server keeps games to {channels}. A DM with me works too.",
                channels=[f"<#{channel_id}>" for channel_id in self.channels],
            )


def load(db: Connection, guild_id: int | None) -> ServerSettings:
    if guild_id is None:
        return ServerSettings()
    return ServerSettings.model_validate_json(servers.settings(db, guild_id))


def server_of(request: Request) -> int:
    if request.server_id is None:
        raise NotInServer("That needs a server that I am a member of, and this isn't one.")
    return request.server_id


class ServerSettingsService(Service):
    @reads
    def get(self, db: Connection, request: Request) -> ServerSettings:
        return load(db, request.server_id)

    async def keep_to_channels(self, guild_id: int, existing: Container[int]) -> None:
        """Drop the allowed channels that have been deleted, or games could start nowhere."""
        stored = await self._database.read(load, guild_id)
        if any(channel_id not in existing for channel_id in stored.channels):
            await self._drop_channels(guild_id, existing)

    @writes
    def _drop_channels(self, db: Connection, guild_id: int, existing: Container[int]) -> None:
        kept = [channel_id for channel_id in load(db, guild_id).channels if channel_id in existing]
        change(db, guild_id, {"channels": kept})

    @writes
    def claim_greeting(self, db: Connection, guild_id: int) -> bool:
        """Note that a server has been greeted, and say whether it had not been before."""
        servers.note_present(db, [guild_id])
        query = "UPDATE servers SET greeted = TRUE WHERE guild_id = ? AND NOT greeted"
        return bool(db.execute(query, (guild_id,)).rowcount)


def change(db: Connection, guild_id: int, changes: dict[str, Any]) -> ServerSettings:
    changed = ServerSettings.model_validate(dict(load(db, guild_id)) | changes)
    servers.set_settings(db, guild_id, changed.model_dump_json())
    return changed


def managed_server(request: Request) -> int:
    guild_id = server_of(request)
    if not request.is_manager:
        raise Refusal("The settings are for people who can manage this server.")
    return guild_id
