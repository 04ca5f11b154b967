"""Mine checkers puzzles from the engine's games, and prove each target by exhaustive search.

Stored results refer to puzzles by number, so those in the file stay, and new ones are added until
each of `WANTED` is met. See docs/contributors/puzzles.md.
"""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple, TypeAlias

from engine.checkers.board import ROWS, Corner, Hole
from engine.checkers.levels import Level
from engine.checkers.puzzles import PUZZLES_FILE, Difficulty, Kind, Puzzle, moving_again
from engine.checkers.rules import EMPTY, Move, Position
from engine.checkers.ruleset import DEFAULT_RULES
from engine.checkers.search import choose_move
from harness.checkers.matches import opening

Line: TypeAlias = tuple[Move, ...]


class Recipe(NamedTuple):
    kind: Kind
    difficulty: Difficulty
    moves: int
    least_gain: int = 0


WANTED = {
    Recipe(Kind.LEAP, Difficulty.EASY, 1, least_gain=6): 250,
    Recipe(Kind.LEAP, Difficulty.MEDIUM, 2, least_gain=9): 250,
    Recipe(Kind.LEAP, Difficulty.HARD, 3, least_gain=14): 250,
    Recipe(Kind.FINISH, Difficulty.EASY, 2): 17,
    Recipe(Kind.FINISH, Difficulty.EASY, 3): 70,
    Recipe(Kind.FINISH, Difficulty.MEDIUM, 3): 20,
    Recipe(Kind.FINISH, Difficulty.MEDIUM, 4): 123,
    Recipe(Kind.FINISH, Difficulty.HARD, 5): 110,
    Recipe(Kind.FINISH, Difficulty.HARD, 6): 40,
}

_SEATS = (2, 2, 2, 3, 4)
_LEVELS = (Level.BEGINNER, Level.EASY, Level.MEDIUM)
_SOLVER = 1
"""The corner at the bottom, so that every puzzle is played up the board."""
_TRIES_IN_A_GAME = 4
_MAX_SPARE_MOVES = 2
"""Moves of a `finish` that fill no hole of the goal. Each multiplies the search by about ten."""
_LEAST_MARGIN = 2
"""By how much a `leap` beats the longest move each time or, in one move, the next best."""
_MIRRORED = {hole: twin for row in ROWS for hole, twin in zip(row, reversed(row), strict=True)}


def main() -> None:
    PUZZLES_FILE.touch()
    lines = PUZZLES_FILE.read_text(encoding="utf-8").splitlines()
    known = [Puzzle.from_record(json.loads(line)) for line in lines]
    have = Counter((each.kind, each.difficulty, each.moves) for each in known)
    missing = +Counter({recipe: total - have[recipe[:3]] for recipe, total in WANTED.items()})
    seen = {shape(each.position) for each in known}
    with PUZZLES_FILE.open("a", encoding="utf-8", buffering=1) as file:
        for games in count(1):
            if not missing:
                break
            random = Random(f"{len(known)} {games}")
            for recipe, found in _mine_game(random, list(missing), seen):
                file.write(json.dumps(found.record()) + "\n")
                missing -= Counter([recipe])
            if games % 50 == 0:
                print(f"{games} games, {missing.total()} puzzles to go", flush=True)


def shape(position: Position) -> frozenset[Hole]:
    """Two puzzles are alike if the solver's marbles are, even mirrored, wherever the rest stand."""
    holes = list(position.marbles(position.turn))
    return frozenset(min(holes, sorted(_MIRRORED[hole] for hole in holes)))


def _mine_game(
    random: Random, wanted: list[Recipe], seen: set[frozenset[Hole]]
) -> list[tuple[Recipe, Puzzle]]:
    """Take one puzzle of each kind at most, since one game's positions resemble each other."""
    positions, found = _positions(random), {}
    for recipe in random.sample(wanted, k=len(wanted)):
        fit = [each for each in positions if shape(each) not in seen and _suits(each, recipe)]
        for position in random.sample(fit, k=min(len(fit), _TRIES_IN_A_GAME)):
            make = _leap if recipe.kind is Kind.LEAP else _finish
            if recipe.kind not in found and (made := make(position, recipe)):
                found[recipe.kind] = recipe, made
                seen.add(shape(position))
    return list(found.values())


def _positions(random: Random) -> list[Position]:
    game = opening(random.choice(_SEATS), DEFAULT_RULES, random)
    levels = {player: random.choice(_LEVELS) for player in game.position.players}
    while not game.outcome:
        level = levels[game.position.turn]
        game = game.play(choose_move(game, level, seed=random.getrandbits(31)).move)
    return [turn.before for turn in game.turns if turn.player == _SOLVER]


def _suits(position: Position, recipe: Recipe) -> bool:
    if recipe.kind is Kind.LEAP:  # No line may end the game, for anyone.
        return all(_vacancies(position, player) > recipe.moves for player in position.players)
    owners = {position.cells[hole] for hole in position.rules.goal(_SOLVER)}
    spare = recipe.moves - _vacancies(position, _SOLVER)
    is_near = position.distance(_SOLVER) <= 5 * recipe.moves
    return owners <= {EMPTY, _SOLVER} and 0 <= spare <= _MAX_SPARE_MOVES and is_near


def _leap(position: Position, recipe: Recipe) -> Puzzle | None:
    gain, line = best_leap(position, recipe.moves)
    if recipe.difficulty is Difficulty.EASY:
        plain = sorted(map(position.advance, position.legal_moves()))[-2]
    else:
        ends = _after_longest_moves(position, recipe.moves)
        plain = position.distance(_SOLVER) - min(end.distance(_SOLVER) for end in ends)
    if gain < max(recipe.least_gain, plain + _LEAST_MARGIN):
        return None
    return Puzzle(position, recipe.difficulty, line, gain)


def _finish(position: Position, recipe: Recipe) -> Puzzle | None:
    is_plain = any(end.has_won(_SOLVER) for end in _after_longest_moves(position, recipe.moves))
    if is_plain != (recipe.difficulty is Difficulty.EASY):
        return None
    line = shortest_finish(position, recipe.moves)
    if line is None or len(line) < recipe.moves:
        return None
    made = Puzzle(position, recipe.difficulty, line)
    has_chain = any(len(turn.path) > 2 for turn in made.attempt(line).turns)
    return made if has_chain else None


def best_leap(position: Position, moves: int) -> tuple[int, Line]:
    """Try every line of so many moves, and give the greatest gain with a line that makes it."""
    layer: dict[Position, Line] = {position: ()}
    for _ in range(moves - 1):
        layer = dict(_onward(layer))
    start = position.distance(position.turn)
    lasts = ((each, max(each.legal_moves(), key=each.advance)) for each in layer)
    return max(
        (start - each.distance(each.turn) + each.advance(last), (*layer[each], last))
        for each, last in lasts
    )


def shortest_finish(position: Position, most_moves: int) -> Line | None:
    """Search breadth first. A move fills one hole at most, which is all that cuts lines short."""
    layer: dict[Position, Line] = {position: ()}
    for left in reversed(range(most_moves)):
        layer = {each: line for each, line in _onward(layer) if _vacancies(each, each.turn) <= left}
        for each, line in layer.items():
            if each.has_won(each.turn):
                return line
    return None


def _onward(layer: dict[Position, Line]) -> Iterator[tuple[Position, Line]]:
    for position, line in layer.items():
        for move in position.legal_moves():
            yield moving_again(position, move), (*line, move)


def _after_longest_moves(position: Position, moves: int) -> set[Position]:
    """Wherever taking the longest move each time can lead, however ties are broken."""
    layer = {position}
    for _ in range(moves):
        layer = {moving_again(each, move) for each in layer for move in _longest_moves(each)}
    return layer


def _longest_moves(position: Position) -> list[Move]:
    moves = list(position.legal_moves())
    longest = max(map(position.advance, moves))
    return [move for move in moves if position.advance(move) == longest]


def _vacancies(position: Position, player: Corner) -> int:
    return [position.cells[hole] for hole in position.rules.goal(player)].count(EMPTY)


if __name__ == "__main__":
    main()
