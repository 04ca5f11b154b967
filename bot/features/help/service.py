"""Which servers have been greeted."""

from sqlite3 import Connection

from bot.core import servers
from bot.core.service import Service, writes


class Greetings(Service):
    @writes
    def claim(self, db: Connection, guild_id: int) -> bool:
        return servers.claim_greeting(db, guild_id)
