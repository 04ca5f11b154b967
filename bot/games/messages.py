"""Which message shows each game and at which revision, and which last called someone to it."""

from sqlite3 import Connection

from bot.core.service import Service, reads, writes
from bot.games import store, timers
from bot.games.rows import GameMessage, GameRow


class GameMessages(Service):
    @reads
    def behind(self, db: Connection) -> list[int]:
        """The games that are owed a move or a fresh message."""
        return store.behind(db)

    @writes
    def note(
        self, db: Connection, game_id: int, new: GameMessage, may_post: bool = True
    ) -> GameMessage | None:
        """Remember where a game is shown, and return the message that is now out of date.

        Replies can overtake each other, so that may be the new message itself.
        """
        old = store.message(db, game_id)
        is_another = old is not None and old.message_id != new.message_id
        if old and is_another and old.revision > new.revision:
            return new
        store.show(db, game_id, new, may_post)
        return old if is_another else None

    @writes
    def give_up(self, db: Connection, game_id: int) -> None:
        store.give_up_on_message(db, game_id)

    @writes
    def claim_notification(self, db: Connection, row: GameRow) -> bool:
        """Whether this turn's notification was still owed. From now on it is not."""
        return timers.clear_notification(db, row.id, row.revision)

    @writes
    def note_notification(self, db: Connection, game_id: int, message_id: int | None) -> None:
        store.set_notification(db, game_id, message_id)

    @reads
    def shut_out_before(self, db: Connection, row: GameRow) -> bool:
        return store.shut_out_before(db, row)
