"""A game: the moves so far, and the rules that need them (passing, winning, stalling)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.checkers.board import Corner, Hole
from engine.checkers.rules import IllegalMove, Move, Position

STALL_ROUNDS = 20


class Turn(NamedTuple):
    before: Position
    path: tuple[Hole, ...]

    @property
    def player(self) -> Corner:
        return self.before.turn

    @property
    def move(self) -> Move:
        return Move(self.path[0], self.path[-1])


class Outcome(NamedTuple):
    ranks: Mapping[Corner, int]
    """Each player's place, from 1. Players who are level share a place."""
    stalled: bool


@dataclass(frozen=True, slots=True)
class Game:
    position: Position
    turns: tuple[Turn, ...]
    best_distances: Mapping[Corner, int]
    quiet_turns: int
    """Turns, passes included, since anyone last lowered their best distance."""
    outcome: Outcome | None

    @classmethod
    def begin(cls, position: Position, moves: Iterable[Sequence[Hole]] = ()) -> "Game":
        distances = {player: position.distance(player) for player in position.players}
        game: Game = cls._settled(position, (), distances, quiet_turns=0)
        for move in moves:
            game = game.play(move)
        return game

    @classmethod
    def resume(cls, position: Position, paths: Iterable[tuple[Hole, ...]]) -> "Game":
        """A quicker `begin`, which takes on trust the whole paths of a game's own turns."""
        distances = {player: position.distance(player) for player in position.players}
        best, quiet_turns = dict(distances), 0
        turns: list[Turn] = []
        for path in paths:
            while position.cells[path[0]] != position.turn and not position.can_move():
                position, quiet_turns = position.after_pass(), quiet_turns + 1
            player, move = position.turn, Move(path[0], path[-1])
            distances[player] -= position.advance(move)
            quiet_turns += 1
            if distances[player] < best[player]:
                best[player], quiet_turns = distances[player], 0
            turns.append(Turn(position, path))
            position = position.after(move)
        return cls._settled(position, tuple(turns), best, quiet_turns)

    @property
    def turns_to_stall(self) -> int:
        return STALL_ROUNDS * len(self.position.players) - self.quiet_turns

    def play(self, holes: Sequence[Hole]) -> Self:
        """Make a move, given by its ends or its whole path. Raises `IllegalMove`."""
        if self.outcome:
            raise IllegalMove("The game is over.")
        turn = Turn(self.position, self.position.checked_path(holes))
        position = self.position.after(turn.move)
        best, quiet_turns = self.best_distances, self.quiet_turns + 1
        if (distance := position.distance(turn.player)) < best[turn.player]:
            best, quiet_turns = {**best, turn.player: distance}, 0
        return self._settled(position, (*self.turns, turn), best, quiet_turns)

    @classmethod
    def _settled(
        cls,
        position: Position,
        turns: tuple[Turn, ...],
        best: Mapping[Corner, int],
        quiet_turns: int,
    ) -> Self:
        """End the game if it is over, and otherwise pass for whoever cannot move."""
        mover = turns[-1].player if turns else position.turn
        winners = [player for player in position.players if position.has_won(player)]
        if winners:
            winner = min(winners, key=lambda player: (player - mover) % 6)
            return cls(position, turns, best, quiet_turns, Outcome(rank(position, winner), False))
        while quiet_turns < STALL_ROUNDS * len(position.players):
            if position.can_move():
                return cls(position, turns, best, quiet_turns, None)
            position, quiet_turns = position.after_pass(), quiet_turns + 1
        return cls(position, turns, best, quiet_turns, Outcome(rank(position), True))


def rank(position: Position, winner: Corner | None = None) -> dict[Corner, int]:
    """Place the winner first, if there is one, and the others by distance."""
    scores = {player: (player != winner, position.distance(player)) for player in position.players}
    return {
        player: 1 + sum(other < score for other in scores.values())
        for player, score in scores.items()
    }
