"""A stored game of any kind, as Python sees it."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple, Self

from bot.markup import message_link


class Slot(StrEnum):
    """A channel has room for one running game in each."""

    BULLS = "bulls"
    CHECKERS = "checkers"


class Kind(StrEnum):
    BULLS = "bulls"
    DUEL = "duel"
    CHECKERS = "checkers"
    LOBBY = "lobby"
    INVITATION = "invitation"

    @property
    def slot(self) -> Slot | None:
        return _SLOTS.get(self)


_SLOTS = {
    Kind.BULLS: Slot.BULLS,
    Kind.DUEL: Slot.BULLS,
    Kind.CHECKERS: Slot.CHECKERS,
    Kind.LOBBY: Slot.CHECKERS,
}


class Ending(StrEnum):
    WON = "won"
    STALLED = "stalled"
    RESIGNED = "resigned"
    TIMED_OUT = "timed out"
    DECLINED = "declined"
    STOPPED = "stopped"
    EXPIRED = "expired"


class Seat(NamedTuple):
    number: int
    user_id: int | None = None
    level: str | None = None
    """Set where the bot plays the seat: from the start, or since its person left."""
    rank: int | None = None


class Move(NamedTuple):
    number: int
    user_id: int | None
    text: str


class Showing(NamedTuple):
    message_id: int
    revision: int


class Timer(NamedTuple):
    deadline: datetime
    remind_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    kind: Kind
    channel_id: int
    guild_id: int | None
    answers_only: bool
    started_by: int
    settings: str
    active_at: datetime
    timer: Timer
    ended_at: datetime | None
    ending: Ending | None
    helped: bool
    weakened: bool
    revision: int
    showing: Showing | None
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, row: sqlite3.Row) -> Self:
        return cls(
            id=row["id"],
            kind=Kind(row["kind"]),
            channel_id=row["channel_id"],
            guild_id=row["guild_id"],
            answers_only=bool(row["answers_only"]),
            started_by=row["started_by"],
            settings=row["settings"],
            active_at=moment(row["active_at"]),
            timer=Timer(moment(row["deadline"]), row["remind_at"] and moment(row["remind_at"])),
            ended_at=row["ended_at"] and moment(row["ended_at"]),
            ending=row["ending"] and Ending(row["ending"]),
            helped=bool(row["helped"]),
            weakened=bool(row["weakened"]),
            revision=row["revision"],
            showing=row["message_id"] and Showing(row["message_id"], row["shown_revision"]),
            seats=tuple(sorted(map(Seat._make, json.loads(row["seats"])))),
            moves=tuple(sorted(map(Move._make, json.loads(row["moves"])))),
        )

    @property
    def is_behind(self) -> bool:
        """Whether its message has yet to catch up with it."""
        return self.showing is None or self.showing.revision < self.revision

    @property
    def link(self) -> str:
        if self.showing is None:
            return f"<#{self.channel_id}>"
        return message_link(self.guild_id, self.channel_id, self.showing.message_id)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def one_moment(db: Connection, query: str) -> datetime | None:
    """Run a query whose one value is a time, or null."""
    [(seconds,)] = db.execute(query)
    return None if seconds is None else moment(seconds)
