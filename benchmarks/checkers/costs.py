"""What a move costs in time and memory: `python -m benchmarks.checkers.costs`."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Position
from engine.checkers.search import choose_move, judge_move, warm_up

_SEATS = (1, 2, 3, 6)
_EVERY_ROUNDS = 12
_CLOCKS_MS = (5, 20, 200)


def sample_games(seats: int) -> list[Game]:
    """Take every few rounds of a seeded game, from the opening to the race."""
    game, random, samples = Game.begin(Position.start(seats)), Random(0), []
    while not game.outcome:
        if len(game.turns) % (_EVERY_ROUNDS * seats) == 2 * seats:
            samples.append(game)
        game = game.play(choose_move(game, Level.MEDIUM, seed=random.getrandbits(32)).move)
    return samples


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def megabytes(work: Callable[[], object]) -> float:
    """Give the peak of what is allocated. Kernels allocate nothing that this would miss."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def report(name: str, work: Callable[[Game], object], games: list[Game]) -> None:
    times = [milliseconds(partial(work, game)) for game in games]
    print(f"{name}: median {median(times):.1f} ms, at most {max(times):.1f} ({len(games)} moves)")


def main() -> None:
    print(f"warm_up: {milliseconds(warm_up):.0f} ms")
    samples = {seats: sample_games(seats) for seats in _SEATS}
    every_game = [game for games in samples.values() for game in games]
    for level in Level:
        games = samples[2] if level is Level.CLASSIC else every_game
        report(level, partial(choose_move, level=level), games)
    for ms in _CLOCKS_MS:
        timed = partial(choose_move, level=Level.MASTER, seconds=ms / 1000)
        report(f"master in {ms} ms", timed, every_game)
    report(
        "judge_move", lambda game: judge_move(game, next(game.position.legal_moves())), every_game
    )
    for seats, games in samples.items():
        peak = megabytes(partial(choose_move, games[1], Level.MASTER, seconds=2))
        print(f"master in 2 s, {seats} seats: {peak:.1f} MB")


if __name__ == "__main__":
    main()
