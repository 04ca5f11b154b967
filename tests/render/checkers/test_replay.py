from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

from engine.checkers.board import SEATING, steps_between
from engine.checkers.game import Game
from engine.checkers.ruleset import Jumps, Ruleset
from harness.checkers.scenes import played
from render.checkers import sprites
from render.checkers.board import draw_board
from render.checkers.board_palette import board_palette
from render.checkers.layout import CENTRES, SIZE, along, offset
from render.checkers.replay import replay_gif
from render.checkers.scene import Scene
from render.gif import Frame, encode_gif
from tests.render.labels import REPLAY

PLENTY = 9_000_000
COUNTER = (0, 0, 220, 126)


def opened(gif):
    return Image.open(BytesIO(gif), formats=["GIF"])


def difference(one, other):
    return np.abs(np.asarray(one.convert("RGB"), np.int16) - np.asarray(other.convert("RGB")))


def assert_ends_on_the_final_position(gif, game):
    gif.seek(gif.n_frames - 1)
    factor = SIZE[0] // gif.width
    expected = draw_board(Scene(game.position, game.turns[-1:], is_over=True))
    errors = difference(gif, expected.reduce(factor))
    errors[: COUNTER[3] // factor, : COUNTER[2] // factor] = 0
    assert errors.max() < 64
    assert gif.info["duration"] >= 3000


@pytest.mark.parametrize("players", SEATING)
def test_a_replay_loops_and_pauses_on_the_final_position(players):
    game = played(players, 2)
    gif = opened(replay_gif(game, PLENTY, REPLAY))
    assert (gif.size, gif.info["loop"]) == (SIZE, 0)
    assert_ends_on_the_final_position(gif, game)


def test_a_game_without_moves_is_one_frame():
    gif = opened(replay_gif(played(2, 0), PLENTY, REPLAY))
    assert gif.n_frames == 1
    assert_ends_on_the_final_position(gif, played(2, 0))


def test_the_marble_is_seen_in_the_air_and_on_landing_at_every_hop_in_order():
    turn = max(played(2, 24).turns, key=lambda turn: len(turn.path))
    frames = ImageSequence.Iterator(
        opened(replay_gif(Game.begin(turn.before, [turn.path]), PLENTY, REPLAY))
    )
    face = sprites.marble(turn.player).crop((14, 14, 42, 42))
    assert len(turn.path) > 2
    for here, there in pairwise(turn.path):
        for share in (0.5, 1):
            x, y = np.add(
                CENTRES[here], along(offset(CENTRES[here], CENTRES[there]), share)
            ).round()
            box = (x - 14, y - 14, x + 14, y + 14)
            assert any(difference(frame.crop(box), face).mean() < 8 for frame in frames)


def test_a_long_jump_is_longer_in_the_air_and_leaves_nothing_but_its_trail():
    def frames(turn):
        game = Game.begin(turn.before, [turn.path])
        gif = opened(replay_gif(game, PLENTY, REPLAY))
        assert_ends_on_the_final_position(gif, game)
        return gif.n_frames

    single = [
        turn for turn in played(2, 60, Ruleset(jumps=Jumps.LONG)).turns if len(turn.path) == 2
    ]
    shortest, *_, longest = sorted(single, key=lambda turn: steps_between(*turn.path))
    assert frames(longest) > frames(shortest)


def test_the_counter_counts_each_players_own_moves():
    frames = ImageSequence.Iterator(opened(replay_gif(played(2, 3), PLENTY, REPLAY)))
    assert len({frame.crop(COUNTER).convert("RGB").tobytes() for frame in frames}) == 3


def test_less_room_means_a_smaller_picture_and_then_stills():
    game, shapes = played(2, 6), []
    for max_bytes in (PLENTY, 140_000, 50_000):
        data = replay_gif(game, max_bytes, REPLAY)
        gif = opened(data)
        assert len(data) <= max_bytes
        assert_ends_on_the_final_position(gif, game)
        shapes.append((gif.width, gif.n_frames))
    assert shapes == sorted(set(shapes), reverse=True)
    assert [width for width, _ in shapes] == [816, 408, 408]


def test_thousands_of_turns_go_several_to_a_frame():
    short = played(6, 72)
    game = replace(short, turns=short.turns * 70)
    data = replay_gif(game, 1_000_000, REPLAY)
    assert len(data) <= 1_000_000
    assert 10 < opened(data).n_frames < 100
    assert_ends_on_the_final_position(opened(data), game)


def test_a_limit_that_nothing_fits_is_an_error():
    with pytest.raises(ValueError, match="1000 bytes"):
        replay_gif(played(2, 2), 1000, REPLAY)


def test_a_frame_that_changes_nothing_keeps_its_time_and_costs_almost_nothing():
    board, palette = draw_board(Scene(played(2, 0).position)), board_palette()
    once = encode_gif([Frame(board, 100)], palette, PLENTY)
    twice = encode_gif([Frame(board, 100), Frame(board, 700)], palette, PLENTY)
    assert len(twice) - len(once) < 40
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(opened(twice))] == [100, 700]
