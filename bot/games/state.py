"""A stored game of any kind: its row, and the base of the state that is read from it."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from bot.core.clock import moment
from bot.core.markup import message_link, person
from bot.core.request import Request
from bot.games.options import GameOptions


class Ending(StrEnum):
    WON = "won"
    STALLED = "stalled"
    RESIGNED = "resigned"
    TIMED_OUT = "timed out"
    DECLINED = "declined"
    STOPPED = "stopped"
    EXPIRED = "expired"
    CALLED_OFF = "called off"


class Unrated(StrEnum):
    """Why a game did not change a player's rating."""

    LEFT_EARLY = "left early"
    REPLACED = "replaced"
    """A moderator handed the seat to the bot."""
    NO_RIVAL = "no rival"
    HELPED = "helped"
    RIVAL_HELPED = "rival helped"
    REPEATED = "repeated"
    WEAKENED = "weakened"
    UNMEASURED = "unmeasured"
    """The bot's level has no rating under these rules."""


class Seat(NamedTuple):
    number: int
    user_id: int | None = None
    level: str | None = None
    """Set if the bot plays the seat: from the start, or since its player left."""
    rank: int | None = None
    rating: float | None = None
    rating_change: float | None = None
    unrated: Unrated | None = None
    games_to_place: int | None = None
    """How many more rated games the player needed for a settled rating, if it was provisional."""

    @property
    def counts(self) -> bool:
        """Whether its result counts towards ratings."""
        return self.unrated not in (Unrated.LEFT_EARLY, Unrated.REPLACED)


class MoveRow(NamedTuple):
    number: int
    user_id: int | None
    text: str
    seat: int | None = None
    """Set in a game with no turns, so that a move keeps its seat if its player is forgotten."""


class GameMessage(NamedTuple):
    message_id: int
    revision: int


class Timer(NamedTuple):
    deadline: datetime
    remind_at: datetime | None = None
    notify_at: datetime | None = None


class NewGame(NamedTuple):
    settings: BaseModel
    timer: Timer
    seats: Sequence[Seat] = ()
    is_personal: bool = False


@dataclass(frozen=True, slots=True)
class GameRow:
    id: int
    kind: str
    slot: str | None
    is_personal: bool
    """Whether it occupies its starter's own slot in the channel, leaving the channel's free."""
    channel_id: int
    guild_id: int | None
    user_installed: bool
    """Whether it is played where the bot is not a member, and can only respond to interactions."""
    started_by: int
    language: str
    settings: str
    active_at: datetime
    timer: Timer
    ended_at: datetime | None
    ending: Ending | None
    weakened: bool
    revision: int
    message: GameMessage | None
    seats: tuple[Seat, ...]
    moves: tuple[MoveRow, ...]
    names: Mapping[int, str]
    usernames: Mapping[int, str]
    help_taken_by: frozenset[int]
    may_post: bool
    notification_id: int | None

    @classmethod
    def of(cls, row: sqlite3.Row) -> Self:
        return cls(
            id=row["id"],
            kind=row["kind"],
            slot=row["slot"],
            is_personal=bool(row["is_personal"]),
            channel_id=row["channel_id"],
            guild_id=row["guild_id"],
            user_installed=bool(row["user_installed"]),
            started_by=row["started_by"],
            language=row["language"],
            settings=row["settings"],
            active_at=moment(row["active_at"]),
            timer=Timer(
                moment(row["deadline"]),
                row["remind_at"] and moment(row["remind_at"]),
                row["notify_at"] and moment(row["notify_at"]),
            ),
            ended_at=row["ended_at"] and moment(row["ended_at"]),
            ending=row["ending"] and Ending(row["ending"]),
            weakened=bool(row["weakened"]),
            revision=row["revision"],
            message=row["message_id"] and GameMessage(row["message_id"], row["shown_revision"]),
            seats=tuple(sorted(map(Seat._make, json.loads(row["seats"])))),
            moves=tuple(sorted(map(MoveRow._make, json.loads(row["moves"])))),
            names=dict(json.loads(row["names"])),
            usernames=dict(json.loads(row["usernames"])),
            help_taken_by=frozenset(json.loads(row["help_taken_by"])),
            may_post=bool(row["may_post"]),
            notification_id=row["notification_id"],
        )

    def name(self, user_id: int | None) -> str:
        """Return someone's escaped name, for this game's messages."""
        return person(user_id, self.names.get(user_id or 0))

    @property
    def options(self) -> GameOptions:
        """The options that it was started with, which its settings extend."""
        return GameOptions.by_game[self.kind].model_validate_json(self.settings)

    @property
    def is_public(self) -> bool:
        """Whether others can see it, which is everywhere except a DM with the bot."""
        return self.guild_id is not None or self.user_installed

    @property
    def was_helped(self) -> bool:
        """Whether anyone took a hint or took a move back."""
        return bool(self.help_taken_by)

    @property
    def is_behind(self) -> bool:
        """Whether its message shows an older revision, or does not exist yet."""
        return self.message is None or self.message.revision < self.revision

    @property
    def link(self) -> str:
        if self.message is None:
            return f"<#{self.channel_id}>"
        return message_link(self.guild_id, self.channel_id, self.message.message_id)


@dataclass(frozen=True)
class GameState:
    row: GameRow
    has_card_per_move: ClassVar[bool] = False
    """Whether each move gets a message of its own, which shows the game as of that move."""
    always_notifies: ClassVar[bool] = False
    """Whether even someone who is watching the channel should be notified."""

    @property
    def seat_to_move(self) -> Seat | None:
        """The seat whose turn it is, in a running game that has turns."""
        return None

    @property
    def unready(self) -> list[Seat]:
        """The seats that have not finished setting up, such as by choosing a secret."""
        return []

    @property
    def bot_to_move(self) -> bool:
        return bool(self.seat_to_move and self.seat_to_move.level)

    @property
    def is_bot_slow(self) -> bool:
        """Whether the bot's move takes long enough to be worth announcing."""
        return False

    @property
    def shows_deadline(self) -> bool:
        """Whether its deadline is worth showing, and not just a timeout for abandoned games."""
        return True

    @property
    def is_under_way(self) -> bool:
        """Whether every side has really played. Until then, giving up calls the game off."""
        return True

    @property
    def places_so_far(self) -> Mapping[int, int]:
        """Each seat's place if the game were decided as it stands."""
        return {seat.number: 1 for seat in self.row.seats}

    @property
    def people(self) -> list[Seat]:
        """The seats that are played by people, and not by the bot."""
        return [seat for seat in self.row.seats if not seat.level]

    @property
    def user_to_notify(self) -> int | None:
        """The player on turn, if they may have been waiting for another person."""
        if self.seat_to_move and not self.bot_to_move and len(self.people) > 1:
            return self.seat_to_move.user_id
        return None

    @property
    def belongs_at_bottom(self) -> bool:
        """Whether its card should be posted again if any message has come below it."""
        return False

    @property
    def is_between_people(self) -> bool:
        return sum(seat.user_id is not None for seat in self.row.seats) > 1

    def may_be_ended_for_all_by(self, request: Request) -> bool:
        """Return whether a player may end it with no result, as well as leave it."""
        return False

    def is_played_in(self, channel_id: int) -> bool:
        return channel_id == self.row.channel_id

    def waits_for(self, user_id: int) -> bool:
        return self.seat_to_move is not None and self.seat_to_move == self.seat_of(user_id)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)


S = TypeVar("S", bound=GameState)
