"""Stored games of Bulls and Cows, read into a form that can be checked and drawn."""

from dataclasses import dataclass
from datetime import timedelta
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
JUST_SOLVED = timedelta(seconds=20)
"""A guess this soon after a win was meant for the game that was won."""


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

    @property
    def host(self) -> Seat | None:
        """Whoever set the secret, where the bot did not."""
        return next(iter(self.row.seats), None)

    @property
    def hint_grades(self) -> int:
        """The third is a good guess, which could give a host's secret away."""
        return 2 if self.host else 3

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
    clock: int = 0

    @property
    def turn(self) -> timedelta:
        """An hour unless chosen, because a duel keeps the rest of its channel from guessing."""
        return timedelta(minutes=self.clock or 60)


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


class RaceSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    minutes: int
    secret: str = Field(repr=False)
    par: int = Field(repr=False)
    """The guesses that the bot's own solver takes. A low one would be a clue."""
    has_begun: bool = False
    done: dict[int, float | None] = {}
    """By seat, in order: the seconds that a solve took, or None for someone who is out."""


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
        return (
            self.settings.has_begun and seat is not None and seat.number not in self.settings.done
        )
