import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.checkers.board import HOLES, NAMES, SEATING
from engine.checkers.notation import (
    BadNotation,
    BadPosition,
    read_path,
    read_position,
    write_position,
)
from engine.checkers.rules import Position
from engine.checkers.ruleset import Ruleset
from engine.errors import Refusal
from tests.engine.checkers.games import FIFTEEN, LONG, LONG_FIFTEEN

START = (
    "4/44/444/4444/............./............/.........../........../........./........../"
    ".........../............/............./1111/111/11/1 1"
)


@st.composite
def positions(draw):
    players = draw(st.sampled_from(list(SEATING.values())))
    marbles = draw(st.sampled_from([10, 15] if len(players) < 3 else [10]))
    cells = bytes(draw(st.permutations(bytes(players * marbles).ljust(len(HOLES), b"\0"))))
    return Position(cells, players, draw(st.sampled_from(players)), Ruleset(marbles=marbles))


def test_the_start():
    assert write_position(Position.start()) == START


@given(positions())
def test_a_position_survives_being_written_and_read(position):
    assert read_position(write_position(position)) == position


@given(
    st.lists(st.sampled_from(HOLES), min_size=2, max_size=6),
    st.sampled_from(["-", " ", "", " to ", "to", " → ", "—", ", ", "->"]),
    st.sampled_from([str.lower, str.upper]),
)
def test_a_path_is_the_same_however_it_is_typed(holes, separator, case):
    assert read_path(case(separator.join(NAMES[hole] for hole in holes))) == tuple(holes)


@given(st.text("aeoqz019-/ .4t"))
def test_any_text_is_a_path_or_is_refused(text):
    try:
        holes = read_path(text)
    except BadNotation:
        return
    assert len(holes) >= 2
    assert set(holes) <= set(HOLES)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (START[:-2], "then a space"),
        (START.replace("4/", "", 1), "rows must hold"),
        (START.replace("4/", "./", 1), "Corner 4 has 9 marbles"),
        (START.replace(".", "1", 5), "Corner 4 has 10 marbles, not 15"),
        (START.replace("4", "2"), "sets of corners"),
        (START[:-1] + "3", "Corner 3 is to move"),
    ],
)
def test_a_bad_position_is_told_why(text, why):
    with pytest.raises(BadPosition, match=why):
        read_position(text)


def test_the_text_gives_the_number_of_marbles_and_the_caller_the_other_rules():
    text = write_position(Position.start(2, FIFTEEN))
    assert read_position(text, LONG) == Position.start(2, LONG_FIFTEEN)


def test_fifteen_marbles_are_refused_among_three():
    crowded = Position(bytes((1, 3, 5) * 15).ljust(len(HOLES), b"\0"), (1, 3, 5), 1)
    with pytest.raises(Refusal, match="one or two players"):
        read_position(write_position(crowded))
