"""A stored race, read into a form that can be checked and drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.games.options import GameOptions
from bot.games.rows import Seat
from bot.games.state import GameState
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.rules import check_playable

MOST_RACERS = 25
MOST_GUESSES = 30


class RaceSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    minutes: int
    secret: str = Field(repr=False)
    par: int = Field(repr=False)
    """The guesses that the bot's own solver takes. A low one would be a clue."""
    done: dict[int, float | None] = {}
    """By seat, in order: the seconds that a solve took, or None for someone who is out."""


class RaceOptions(GameOptions, frozen=True):
    game: str = "race"
    variant: Variant
    minutes: int
    drawn: RaceSettings | None = Field(default=None, exclude=True)
    """Its secret, which is drawn only as the race begins."""

    @property
    def seats(self) -> int:
        return MOST_RACERS

    def check(self) -> None:
        check_playable(self.variant)


class Racer(NamedTuple):
    seat: Seat
    clues: list[Clue]
    is_done: bool
    seconds: float | None


@dataclass(frozen=True)
class Race(GameState):
    settings: RaceSettings

    @property
    def standings(self) -> list[Racer]:
        """Those who have solved it, by guesses and then by time, and then the rest."""
        racers = {seat.number: self.racer(seat) for seat in self.row.seats}
        solvers = [racers[seat] for seat, took in self.settings.done.items() if took is not None]
        others = [racer for racer in racers.values() if racer.seconds is None]
        return sorted(solvers, key=lambda racer: len(racer.clues)) + others

    def racer(self, seat: Seat) -> Racer:
        secret, done = self.settings.secret, self.settings.done
        guesses = [move.text for move in self.row.moves if move.user_id == seat.user_id]
        clues = [Clue(guess, score(secret, guess)) for guess in guesses]
        return Racer(seat, clues, seat.number in done, done.get(seat.number))

    def waits_for(self, user_id: int) -> bool:
        seat = self.seat_of(user_id)
        return seat is not None and seat.number not in self.settings.done
