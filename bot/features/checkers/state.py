"""A stored game of checkers, replayed into a state that can be checked and drawn."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from bot.core.house_rules import HouseRules
from bot.core.server_settings import ServerSettings
from bot.games.options import MatchOptions
from bot.games.rows import GameRow, Seat
from bot.games.service import Slot
from bot.games.state import GameState
from engine.checkers.board import Corner
from engine.checkers.game import Game
from engine.checkers.levels import DEFAULT_LEVEL, Level
from engine.checkers.notation import read_whole_path
from engine.checkers.rules import Position
from engine.errors import N_, Refusal

CHECKERS = Slot(
    N_("checkers"), N_("No game of Chinese checkers is running here. `/checkers play` starts one.")
)
MOVES_TO_COUNT = 3
"""What each side must have made for a game to count."""


class CheckersOptions(MatchOptions, HouseRules, frozen=True):
    game: str = "checkers"
    level: Level = DEFAULT_LEVEL
    players: int = 2
    first: bool = True
    """Whether whoever asked moves first."""
    hints: bool = False
    """Whether hints are allowed between people."""

    @classmethod
    def usual(cls, settings: ServerSettings, players: int = 2, **asked: object) -> Self:
        """What was asked for, and otherwise the server's defaults that suit the seats."""
        usual = settings.house_rules() | {"level": settings.level}
        del usual["marbles" if players > 2 else "finish"]
        if players > 2 and settings.level is Level.CLASSIC:
            del usual["level"]
        given = {name: value for name, value in asked.items() if value not in (None, "")}
        return cls.model_validate(usual | given | {"players": players})

    @property
    def seats(self) -> int:
        return self.players

    def check(self) -> None:
        self.rules.check_seats(self.players)
        if self.players > 2 and self.level is Level.CLASSIC:
            raise Refusal("The classic opponent only plays two-player games.")

    def for_rematch(self, *, by_first_seat: bool) -> Self:
        """Whoever went second goes first."""
        return self.model_copy(update={"first": self.first != by_first_seat})


class CheckersSettings(HouseRules, frozen=True):
    level: Level
    """For the bot's own seats, and for any that it takes over."""
    first: Corner
    hints: bool = False
    turn: timedelta = timedelta(hours=24)
    clock: int = 0
    """The minutes in `turn`, if the players chose them."""
    text_readers: frozenset[Corner] = frozenset()
    """The seats that have asked for a board of characters."""
    newcomers: frozenset[Corner] = frozenset()
    """The seats of those who have yet to finish a game, and so are offered lessons."""
    was_under_way: bool = False
    """Noted at an undo, or taking moves back would be a way to call off a lost game."""


@dataclass(frozen=True)
class CheckersState(GameState):
    settings: CheckersSettings
    game: Game

    @classmethod
    def of(cls, row: GameRow) -> Self:
        settings = CheckersSettings.model_validate_json(row.settings)
        start = Position.start(len(row.seats), settings.rules, settings.first)
        game = Game.resume(start, (read_whole_path(move.text) for move in row.moves))
        return cls(row, settings, game)

    @property
    def awaited(self) -> Seat | None:
        return None if self.row.ending else self.seat(self.game.position.turn)

    @property
    def has_slow_bot(self) -> bool:
        return self.settings.level in (Level.HARD, Level.MASTER, Level.CLASSIC)

    @property
    def is_under_way(self) -> bool:
        has_played = len(self.game.turns) >= MOVES_TO_COUNT * len(self.row.seats)
        return has_played or self.settings.was_under_way

    @property
    def outlasts_a_leaver(self) -> bool:
        return len(self.row.seats) > 2 and len(self.people) > 1

    @property
    def may_change_level(self) -> bool:
        """While one person sits with the bot, and has yet to move."""
        has_moved = any(self.seat(turn.player).user_id for turn in self.game.turns)
        is_alone = len(self.row.seats) > 1 and not self.is_between_people
        return is_alone and not (has_moved or self.row.helped or self.row.ending)

    @property
    def allows_hints(self) -> bool:
        return self.settings.hints or not self.is_between_people

    @property
    def viewpoint(self) -> Corner:
        """Two people each see the board from their own side, on their turn."""
        is_for_two = len(self.row.seats) == 2 and self.is_between_people
        return self.awaited.number if is_for_two and self.awaited else 1

    @property
    def is_text(self) -> bool:
        """Whether anyone still playing has asked for a board of characters."""
        return any(seat.number in self.settings.text_readers for seat in self.people)

    def has_finished(self, seat: Seat) -> bool:
        """Whether it has its place already, while the others play on."""
        return seat.number in self.game.position.finished

    def seat(self, corner: Corner) -> Seat:
        return next(seat for seat in self.row.seats if seat.number == corner)
