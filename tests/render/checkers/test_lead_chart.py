from random import Random

import numpy as np
import pytest

from engine.checkers.board import SEATING
from render.checkers import sprites
from render.checkers.lead_chart import lead_png
from render.checkers.looks import LOOKS
from render.theme import BACKDROP, YELLOW, mix
from tests.render.labels import LEAD
from tests.render.pictures import pixels, runs, shows, where

PLOT = np.s_[:, 110:690]
KEYS = np.s_[:, 726:790]


def filled(picture, player):
    return where(picture[PLOT], mix(BACKDROP, LOOKS[player].colour, 0.75), tolerance=6)


def test_two_players_share_a_curve_that_is_filled_for_whoever_leads():
    blue = [4] * 10 + [-4] * 10
    picture = pixels(lead_png({1: blue, 4: [-lead for lead in blue]}, [], LEAD))
    (blue_y, blue_x), (red_y, red_x) = (np.argwhere(filled(picture, p)).mean(0) for p in (1, 4))
    assert blue_x < red_x
    assert blue_y < red_y
    assert filled(picture, 1).sum() == pytest.approx(filled(picture, 4).sum(), rel=0.1)
    assert shows(picture[:340][KEYS], sprites.marble(1))
    assert shows(picture[340:][KEYS], sprites.marble(4))


@pytest.mark.parametrize("players", [3, 6])
def test_more_players_have_a_line_each_in_the_order_of_their_leads(players):
    leads = {player: [3.0 - player] * 9 for player in SEATING[players]}
    picture = pixels(lead_png(leads, [], LEAD))
    lines = [where(picture[PLOT], LOOKS[player].line_colour).sum(axis=1) for player in leads]
    assert all(line.max() > 350 for line in lines)
    heights = [line.argmax() for line in lines]
    assert heights == sorted(heights)


def test_players_who_finish_level_each_keep_a_marble_in_view():
    picture = pixels(lead_png({player: [0, 0] for player in SEATING[6]}, [], LEAD))
    assert all(shows(picture[KEYS], sprites.marble(player)) for player in SEATING[6])


def test_solitaire_rises_as_the_moves_run_out():
    line = where(pixels(lead_png({1: range(-27, 1)}, [], LEAD))[PLOT], LOOKS[1].line_colour)
    assert line[:, 20].argmax() > line[:, 300].argmax() > line[:, 560].argmax() > 0


def test_flags_are_numbered_in_the_order_given_and_do_not_overlap():
    picture = pixels(lead_png({1: [1] * 40, 4: [-1] * 39}, [(1, 39), (1, 3), (4, 3)], LEAD))
    flags = runs(where(picture[106], YELLOW))
    assert len(flags) == 3
    for (left, width), number in zip(flags, "231", strict=True):
        assert shows(picture[96:152, left - 8 : left + width + 8], sprites.target(number))


@pytest.mark.parametrize("leads", [{1: [0.5], 4: []}, {1: [-27]}, {1: [], 3: [0], 5: []}])
def test_a_single_point_can_be_flagged(leads):
    player = next(player for player in leads if leads[player])
    picture = pixels(lead_png(leads, [(player, 0)], LEAD))
    assert len(runs(where(picture[106], YELLOW))) == 1


def test_no_moves_make_a_short_notice():
    picture = pixels(lead_png({1: [], 4: []}, [], LEAD))
    assert len(picture) < 300
    assert not where(picture[100:], BACKDROP).all()


def test_a_long_and_wild_game_stays_small_and_inside_the_picture():
    random = Random(0)
    leads = {player: [random.uniform(-90, 90) for _ in range(500)] for player in SEATING[6]}
    empty = where(pixels(lead_png(leads, [(6, 499)], LEAD)), BACKDROP)
    assert empty[:, [0, -1]].all()
    assert empty[[0, -1]].all()
