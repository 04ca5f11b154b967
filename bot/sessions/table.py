"""A stored game of checkers, replayed into a state that can be checked and drawn."""

from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel

from bot.store.games import Record, Seat
from engine.checkers.board import Corner
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path
from engine.checkers.rules import Corners, Position


class Settings(BaseModel, frozen=True):
    corners: Corners = Corners.OPEN
    first: Corner = 1
    as_text: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    record: Record
    settings: Settings
    game: Game

    @classmethod
    def of(cls, record: Record) -> Self:
        settings = Settings.model_validate_json(record.settings)
        start = Position.start(len(record.seats), settings.corners, settings.first)
        game = Game.begin(start, (read_path(move.text) for move in record.moves))
        return cls(record, settings, game)

    @property
    def to_move(self) -> Seat:
        return next(seat for seat in self.record.seats if seat.number == self.game.position.turn)

    @property
    def bot_to_move(self) -> Level | None:
        """The level to play at, if the bot owes a move."""
        level = self.to_move.level
        return Level(level) if level and not self.record.ending else None

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.record.seats if seat.user_id == user_id), None)
