"""How people and servers have chosen to be answered: in which language, and with which board."""

from sqlite3 import Connection


class ReaderChoices:
    """A copy in memory, since every interaction asks before it does anything else."""

    def __init__(self) -> None:
        self._languages: dict[int, str | None] = {}
        """By person or by server. No person has the id of a server."""
        self._text_readers: set[int] = set()

    def load(self, db: Connection) -> None:
        rows = db.execute(
            """SELECT id, json_extract(settings, '$.language') AS language,
                    json_extract(settings, '$.text_board') AS text_board
                FROM (SELECT user_id AS id, settings FROM preferences
                    UNION ALL SELECT guild_id, settings FROM servers)
                WHERE language IS NOT NULL OR text_board"""
        )
        for its_id, language, text_board in rows:
            self.note(its_id, language, text_board=text_board)

    def note(self, its_id: int, language: str | None, *, text_board: bool = False) -> None:
        self._languages[its_id] = language
        if text_board:
            self._text_readers.add(its_id)
        else:
            self._text_readers.discard(its_id)

    def language(self, user_id: int, guild_id: int | None) -> str | None:
        return self._languages.get(user_id) or self._languages.get(guild_id or 0)

    def prefers_text(self, user_id: int) -> bool:
        return user_id in self._text_readers
