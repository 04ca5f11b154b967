import numpy as np
import pytest

from engine.checkers.game import Turn
from engine.checkers.notation import read_path
from engine.checkers.rules import IllegalMove, Move, Position
from harness.checkers.scenes import played
from render.checkers.comparison import ComparisonLabels, comparison_png
from render.checkers.empty_board import ROW_LETTER
from render.checkers.layout import CENTRES
from render.lettering import TITLE
from render.theme import BACKDROP, PANEL, WHITE, YELLOW
from tests.engine.checkers.games import position_of
from tests.render.labels import COMPARISON
from tests.render.pictures import pixels, reads, where

HEADING = 92


def panels(turn, better, viewpoint=1):
    return np.hsplit(pixels(comparison_png(turn, better, COMPARISON, viewpoint))[HEADING:], 2)


def end_hole(panel, colour):
    """The middle of the only solid square of a colour."""
    solid = where(panel, colour)
    for axis in (0, 1):
        solid = np.lib.stride_tricks.sliding_window_view(solid, 14, axis).all(axis=-1)
    return np.argwhere(solid).mean(axis=0)[::-1]


def test_nearby_moves_share_a_view_at_the_size_of_the_board():
    turn, better = Turn(Position.start(), read_path("n1-m5")), Move(*read_path("o3-m7"))
    left, right = panels(turn, better)
    assert not where(left, YELLOW).any()
    apart = np.subtract(CENTRES[better.end], CENTRES[turn.move.end])
    assert end_hole(right, YELLOW) - end_hole(left, WHITE) == pytest.approx(apart, abs=10)


@pytest.mark.parametrize("viewpoint", [1, 4])
def test_a_move_in_the_middle_of_the_board_is_level_with_its_row_letter(viewpoint):
    position = position_of("i5 q1", "a1")
    turn, better = Turn(position, read_path("i5-h5")), Move(*read_path("i5-j6"))
    sides = zip(panels(turn, better, viewpoint), (WHITE, YELLOW), "hj", "jh", strict=True)
    for panel, colour, row, other in sides:
        y = round(end_hole(panel, colour)[1])
        edge = panel[y - 20 : y + 32, :54]
        assert reads(edge, row, ROW_LETTER, PANEL)
        assert not reads(edge, other, ROW_LETTER, PANEL)


def test_the_sides_are_labelled():
    turn, labels = played(2, 1).turns[0], ComparisonLabels("Played", "Better")
    heading = pixels(comparison_png(turn, next(turn.before.legal_moves()), labels))[:HEADING]
    assert reads(heading[:, :200], "Played", TITLE, BACKDROP)
    assert reads(heading[:, 408:608], "Better", TITLE.in_colour(YELLOW), BACKDROP)


@pytest.mark.parametrize("players", [1, 2, 6])
def test_moves_far_apart_are_both_shown_whole(players):
    turn = played(players, 12 * players).turns[-1]
    better = max(turn.before.legal_moves(), key=lambda move: abs(move.end - turn.move.end))
    left, right = panels(turn, better)
    for panel, colour in ((left, WHITE), (right, YELLOW)):
        x, y = end_hole(panel, colour)
        assert 20 < x < panel.shape[1] - 34
        assert 10 < y < panel.shape[0] - 34


def test_a_better_move_that_is_illegal_is_refused():
    with pytest.raises(IllegalMove):
        comparison_png(played(2, 1).turns[0], Move(*read_path("q1-a1")), COMPARISON)
