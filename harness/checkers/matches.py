"""Playing games, and what their results say about strength."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf, log10, sqrt
from random import Random

from engine.checkers.board import Corner
from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.ruleset import Ruleset
from harness.checkers.players import Player

_OPENING_ROUNDS = 2
_Z_95 = 1.96


def opening(seats: int, rules: Ruleset, random: Random) -> Game:
    """Begin a game with a few random forward moves, so that no two are alike."""
    game = Game.begin(Position.start(seats, rules))
    for _ in range(_OPENING_ROUNDS * seats):
        position = game.position
        forward = [move for move in position.legal_moves() if position.advance(move) > 0]
        game = game.play(random.choice(forward))
    return game


def play_out(game: Game, players: Mapping[Corner, Player], random: Random) -> Game:
    """Play to the end. `Game.play` is the referee: it refuses an illegal move."""
    while not game.outcome:
        game = game.play(players[game.position.turn].move(game, random))
    return game


def match(
    player: Player, rival: Player, games: int, seats: int, rules: Ruleset, seed: int
) -> Iterator[tuple[Game, Corner]]:
    """Yield each finished game with the player's corner. They play an opening from every seat."""
    for number in range(games):
        start = opening(seats, rules, Random(f"opening {seed} {number // seats}"))
        corner = start.position.players[number % seats]
        players = dict.fromkeys(start.position.players, rival) | {corner: player}
        yield play_out(start, players, Random(f"game {seed} {number}")), corner


@dataclass
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    stalls: int = 0
    points: float = 0.0
    """One for each game, shared among those who come first."""

    def add(self, game: Game, corner: Corner) -> None:
        assert game.outcome
        firsts = [player for player, rank in game.outcome.ranks.items() if rank == 1]
        self.stalls += game.outcome.stalled
        if corner not in firsts:
            self.losses += 1
            return
        self.points += 1 / len(firsts)
        self.wins += len(firsts) == 1
        self.draws += len(firsts) > 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return self.points / self.games

    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval for the score, which stays honest near 0 and 1."""
        score, spread = self.score, _Z_95**2 / self.games
        centre, margin = score + spread / 2, sqrt(spread * (score * (1 - score) + spread / 4))
        low, high = (centre - margin) / (1 + spread), (centre + margin) / (1 + spread)
        return (low if score > 0 else 0.0), (high if score < 1 else 1.0)

    def __str__(self) -> str:
        low, high = self.interval()
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, {self.stalls} stalled: "
            f"{self.score:.1%} (95% interval {low:.1%} to {high:.1%})"
        )


def elo(score: float) -> float:
    """Give the difference in rating that predicts a score."""
    if score in (0, 1):
        return inf if score else -inf
    return 400 * log10(score / (1 - score))
