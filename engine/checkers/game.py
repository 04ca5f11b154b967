"""A game: the moves so far, and the rules that need them (passing, winning, stalling)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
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
    """Turns since anyone last lowered their best distance.

    Passes count, and a player who has finished passes, so a round is always a turn for each seat.
    """
    outcome: Outcome | None

    @classmethod
    def begin(cls, position: Position, moves: Iterable[Sequence[Hole]] = ()) -> "Game":
        return reduce(Game.play, moves, cls.resume(position, ()))

    @classmethod
    def resume(cls, position: Position, paths: Iterable[tuple[Hole, ...]]) -> "Game":
        """Replay the full paths of a stored game's turns, without checking that they are legal."""
        distances = {player: position.distance(player) for player in position.players}
        position, best, quiet_turns = position.with_places(position.turn), dict(distances), 0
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
        winners = position.winners(turns[-1].player if turns else position.turn)
        if winners or (position.finished and len(position.playing) <= 1):
            winner = winners[0] if winners else None
            return cls(position, turns, best, quiet_turns, Outcome(rank(position, winner), False))
        while quiet_turns < STALL_ROUNDS * len(position.players):
            if position.can_move():
                return cls(position, turns, best, quiet_turns, None)
            position, quiet_turns = position.after_pass(), quiet_turns + 1
        return cls(position, turns, best, quiet_turns, Outcome(rank(position), True))

    def before(self, index: int) -> "Game":
        """Return the game as it was before one of its turns, counted from 0."""
        return self.resume(self.turns[0].before, (turn.path for turn in self.turns[:index]))

    def move_number(self, turns_played: int) -> int:
        """Number the last of so many turns as people do: by how many moves its player had made."""
        turns = self.turns[:turns_played]
        return sum(turn.player == turns[-1].player for turn in turns)

    @property
    def length(self) -> int:
        """The most moves that any one player has made."""
        return max(Counter(turn.player for turn in self.turns).values(), default=0)


def rank(position: Position, winner: Corner | None = None) -> dict[Corner, int]:
    """Place those who have finished first, or else the winner, and the others by distance."""
    placed = [winner] if winner else position.finished
    scores = {player: (len(placed), position.distance(player)) for player in position.players}
    scores |= {player: (place, 0) for place, player in enumerate(placed)}
    return {
        player: 1 + sum(other < score for other in scores.values())
        for player, score in scores.items()
    }
