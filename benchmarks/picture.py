"""How large the board's picture is, and how long it takes: `python -m benchmarks.picture`."""

from collections.abc import Iterator
from io import BytesIO
from random import Random
from statistics import median
from timeit import repeat

from bot.views.marks import hole_marks, marble_marks
from engine.checkers.baselines import greedy
from engine.checkers.game import Game
from engine.checkers.rules import Position
from render.board import Scene, board_png, draw_board

_ROUNDS = 30


def scenes(players: int) -> Iterator[Scene]:
    """Both pictures of every third round in a seeded game."""
    game, random = Game.begin(Position.start(players)), Random(0)
    while len(game.turns) < _ROUNDS * players and not game.outcome:
        position, move = game.position, greedy(game.position, random)
        if len(game.turns) % (3 * players) == 0:
            yield Scene(position, game.turns[-players:], marble_marks(position))
            yield Scene(position, marks=hole_marks(position, move.start), picked=move.start)
        game = game.play(move)


def measure(scene: Scene) -> tuple[int, float, float]:
    rgb = draw_board(scene)
    ours = min(repeat(lambda: board_png(scene), number=1, repeat=3))
    plain_save = min(repeat(lambda: rgb.save(BytesIO(), "PNG"), number=1, repeat=3))
    return len(board_png(scene)), ours, ours / plain_save


def main() -> None:
    for players in (2, 6):
        sizes, seconds, ratios = zip(*map(measure, scenes(players)), strict=True)
        print(
            f"{players} players: at most {max(sizes) / 1000:.0f} KB; drawn and encoded in "
            f"{median(seconds) * 1000:.1f} ms (median), which is at worst {max(ratios):.2f} "
            "of the time of Pillow's default save as RGB"
        )


if __name__ == "__main__":
    main()
