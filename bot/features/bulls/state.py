"""Stored games of Bulls and Cows, read into a form that can be checked and drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.games.options import MatchOptions
from bot.games.rows import Seat
from bot.games.service import Slot
from bot.games.state import GameState
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.opponent import Skill
from engine.bulls.rules import check_playable
from engine.errors import N_

BULLS = Slot(
    N_("bulls"), N_("No game of Bulls and Cows is running here. `/guess 1234` starts one.")
)
SEATS = (1, 2)


class SharedSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    secret: str = Field(repr=False)
    last_hint: tuple[int, int] = (0, 0)
    """How many guesses had been made when it was given, and its grade."""
    taken_back: int = 0


class PlayerGuess(NamedTuple):
    user_id: int | None
    clue: Clue


@dataclass(frozen=True)
class SharedGame(GameState):
    settings: SharedSettings
    guesses: tuple[PlayerGuess, ...]

    @property
    def clues(self) -> list[Clue]:
        return [guess.clue for guess in self.guesses]

    def guesses_at(self, revision: int) -> int:
        """Each guess makes a new revision, and so does taking one back."""
        return max(0, min(revision - 2 * self.settings.taken_back, len(self.guesses)))


class DuelOptions(MatchOptions, frozen=True):
    game: str = "duel"
    variant: Variant
    skill: Skill = Skill.MEDIUM

    def check(self) -> None:
        check_playable(self.variant)


class DuelSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    secrets: dict[int, str] = Field(repr=False)
    seed: int = Field(default=0, repr=False)
    """Varies the bot's guesses from one game to the next."""


@dataclass(frozen=True)
class Duel(GameState):
    settings: DuelSettings

    @property
    def has_begun(self) -> bool:
        return len(self.settings.secrets) == len(SEATS)

    @property
    def is_under_way(self) -> bool:
        return len(self.row.moves) >= len(SEATS) or self.row.helped

    @property
    def awaited(self) -> Seat | None:
        seats = self.row.seats
        if self.row.ending:
            return None
        unready = [seat for seat in seats if seat.number not in self.settings.secrets]
        return unready[0] if unready else seats[len(self.row.moves) % len(seats)]

    def target(self, seat: Seat) -> str:
        """The secret that this seat is trying to find."""
        return self.settings.secrets[sum(SEATS) - seat.number]

    def clues(self, seat: Seat) -> list[Clue]:
        moves = self.row.moves[seat.number - 1 :: len(SEATS)]
        return [Clue(move.text, score(self.target(seat), move.text)) for move in moves]

    def clues_of(self, user_id: int) -> list[Clue]:
        seat = self.seat_of(user_id)
        return self.clues(seat) if seat else []

    def has_solved(self, seat: Seat) -> bool:
        return any(clue.guess == self.target(seat) for clue in self.clues(seat))
