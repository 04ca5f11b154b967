"""The languages that people and servers have picked in place of Discord's."""

from sqlite3 import Connection


class ChosenLanguages:
    """A copy in memory, since every interaction asks before it does anything else."""

    def __init__(self) -> None:
        self._by_id: dict[int, str | None] = {}
        """No person has the id of a server."""

    def load(self, db: Connection) -> None:
        rows = db.execute(
            """SELECT * FROM (
                SELECT user_id, json_extract(settings, '$.language') AS language FROM preferences
                UNION ALL SELECT guild_id, json_extract(rules, '$.language') FROM servers
            ) WHERE language IS NOT NULL"""
        )
        self._by_id = dict(rows)

    def note(self, its_id: int, language: str | None) -> None:
        self._by_id[its_id] = language

    def of(self, user_id: int, guild_id: int | None) -> str | None:
        return self._by_id.get(user_id) or self._by_id.get(guild_id or 0)
