"""`/checkers puzzle`."""

import re
from contextlib import suppress
from itertools import permutations

import discord
import pytest

from engine.checkers import puzzles
from engine.checkers.board import NAMES
from engine.checkers.puzzles import Difficulty, Kind
from engine.checkers.rules import IllegalMove
from harness.messages import alt_text, buttons, mark_of, parts, plain, text
from tests import wording
from tests.checkers import tap
from tests.puzzles import bad_line, leave_only, puzzle_on, tap_line
from tests.world import answer


def first(is_wanted):
    return next(number for number in puzzles.numbers() if is_wanted(puzzles.puzzle(number)))


async def given(world, number):
    leave_only(world, world.alice, number)
    card = await world.slash(world.alice, "checkers puzzle")
    assert f"Puzzle {number} " in text(card)
    return card


async def solve(world, card):
    return await tap_line(world, world.alice, card, puzzle_on(card).solution)


async def stats(world):
    return plain(await world.slash(world.alice, "stats")).partition("Checkers puzzles\n")[2]


@pytest.mark.parametrize("difficulty", Difficulty)
async def test_a_puzzle_is_private_and_solved_by_taps_across_a_restart(world, difficulty):
    card = await world.slash(world.alice, "checkers puzzle", difficulty=str(difficulty))
    puzzle = puzzle_on(card)
    assert card.ephemeral
    assert puzzle.difficulty == difficulty
    assert world.public() == []
    card = await tap_line(world, world.alice, card, puzzle.solution[:-1])
    await world.restart()
    card = await tap(world, world.alice, card, puzzle.solution[-1])
    assert wording.PUZZLE_SOLVED in text(card)
    assert await stats(world) == "1 puzzle solved\n-# Streak 1, best 1"
    following = puzzle_on(await world.press(world.alice, card, "Next"))
    assert following != puzzle
    assert following.difficulty == difficulty


async def test_the_buttons_under_the_marbles_share_one_row(world):
    card = await world.slash(world.alice, "checkers puzzle")
    *_marbles, last = (part["components"] for part in parts(card) if part["type"] == 1)
    assert [button["label"] for button in last] == ["Start over", "Hint", "Solution"]


def another_line(puzzle):
    for line in permutations(puzzle.solution):
        with suppress(IllegalMove):
            if line != puzzle.solution and puzzle.attempt(line).is_solved:
                return line
    return None


async def test_any_line_that_meets_the_target_is_accepted(world):
    card = await given(world, first(another_line))
    card = await tap_line(world, world.alice, card, another_line(puzzle_on(card)))
    assert wording.PUZZLE_SOLVED in text(card)


@pytest.mark.parametrize(("kind", "lack"), [(Kind.LEAP, "short"), (Kind.FINISH, "outside")])
async def test_a_miss_ends_the_streak_and_can_be_retried(world, kind, lack):
    await solve(world, await world.slash(world.alice, "checkers puzzle"))
    world.sql("DELETE FROM puzzle_attempts")
    card = await given(world, first(lambda puzzle: puzzle.kind is kind))
    card = await tap_line(world, world.alice, card, bad_line(puzzle_on(card)))
    assert re.search(f"Not quite: .* {lack}", text(card))
    assert buttons(card) == ["Try again", "Hint", "Solution"]
    assert wording.PUZZLE_SOLVED in text(
        await solve(world, await world.press(world.alice, card, "Try again"))
    )
    assert await stats(world) == "2 puzzles solved\n-# Streak 0, best 1"


async def test_hints_lead_from_a_wrong_line_to_the_end(world):
    card = await world.slash(world.alice, "checkers puzzle", difficulty="hard")
    puzzle = puzzle_on(card)
    card = await tap(world, world.alice, card, bad_line(puzzle)[0])
    for move in puzzle.solution:
        card = await world.press(world.alice, card, "Hint")
        assert f"The suggested move is {NAMES[move.start]}" in alt_text(card)
        for label in re.search(r"Tap (\w), then (\w+)", plain(card)).groups():
            while label not in buttons(card):
                card = await world.press(world.alice, card, "More")
            card = await world.press(world.alice, card, label)
    assert wording.PUZZLE_SOLVED in text(card)
    assert await stats(world) == "1 puzzle solved\n-# Streak 0, best 0"


async def test_the_solution_is_shown_after_asking_and_counts_for_nothing(world):
    card = await world.slash(world.alice, "checkers puzzle", difficulty="medium")
    puzzle = puzzle_on(card)
    card = await world.press(world.alice, card, "Solution")
    card = await world.press(world.alice, card, "Cancel")
    card = await world.press(world.alice, card, "Solution")
    card = await world.press(world.alice, card, "Confirm")
    assert f"suggested move is {NAMES[puzzle.solution[0].start]}-" in alt_text(card)
    assert await stats(world) == "0 puzzles solved · 1 unsolved\n-# Streak 0, best 0"
    assert puzzle_on(await world.press(world.alice, card, "Harder")).difficulty is Difficulty.HARD


async def test_nobody_has_a_puzzle_twice_while_others_remain(world):
    left = [puzzles.numbers(difficulty)[-1] for difficulty in Difficulty]
    leave_only(world, world.alice, *left)
    cards = [await world.slash(world.alice, "checkers puzzle") for _ in range(5)]
    assert set(map(puzzle_on, cards[:3])) == set(map(puzzles.puzzle, left))
    assert list(map(puzzle_on, cards[3:])) == [puzzles.puzzle(1), puzzles.puzzle(2)]


async def test_a_move_pressed_twice_is_made_once(world):
    card = await world.slash(world.alice, "checkers puzzle", difficulty="hard")
    move = puzzle_on(card).solution[0]
    holes = await world.press(world.alice, card, mark_of(card, move.start))
    mark = mark_of(holes, move.end)
    [custom_id] = (part["custom_id"] for part in parts(holes) if part.get("label") == mark)
    world.sql(
        "UPDATE puzzle_attempts SET progress = json_object('revision', 1, 'line', json(?))",
        str([list(move)]),
    )
    card = answer(await world.alice.click(holes, custom_id=custom_id))
    assert "Moves made: 1 of" in text(card)


async def test_it_can_be_solved_on_the_text_board(world):
    barred = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("plain", overwrites=barred)
    card = answer(await world.alice.slash(channel, "checkers puzzle"))
    for hole in (hole for move in puzzle_on(card).solution for hole in move):
        assert "```" in text(card)
        assert card.attachments == []
        while not (labels := [each for each in buttons(card) if each.endswith(f" {NAMES[hole]}")]):
            card = await world.press(world.alice, card, "More")
        card = await world.press(world.alice, card, *labels)
    assert wording.PUZZLE_SOLVED in text(card)


async def test_forgetting_takes_the_puzzles_too(world):
    card = await world.slash(world.alice, "checkers puzzle")
    await solve(world, await world.slash(world.alice, "checkers puzzle"))
    await world.confirm(world.alice, "privacy forget")
    assert await stats(world) == ""
    card = await world.press(world.alice, card, "Hint")
    assert "no longer have that puzzle" in text(card)


async def test_a_solution_can_be_followed_move_by_move(world):
    card = await world.slash(world.alice, "checkers puzzle", difficulty="hard")
    puzzle = puzzle_on(card)
    for label in ("Solution", "Confirm"):
        card = await world.press(world.alice, card, label)
    for move in puzzle.solution:
        assert re.search(
            rf"suggested move is {NAMES[move.start]}\S*-{NAMES[move.end]}\.", alt_text(card)
        )
        if move != puzzle.solution[-1]:
            label = "Next move" if move == puzzle.solution[0] else "Next"
            card = await world.press(world.alice, card, label)
    assert buttons(card) == ["Previous"]


async def test_the_daily_neither_sets_the_difficulty_of_practice_nor_is_dealt_in_it(world):
    await world.slash(world.alice, "daily", mode="checkers")
    assert (
        puzzle_on(await world.slash(world.alice, "checkers puzzle")).difficulty is Difficulty.EASY
    )
    [(daily,)] = world.sql("SELECT CAST(secret AS INTEGER) FROM daily_secrets")
    leave_only(world, world.bob, daily)
    card = await world.slash(world.bob, "checkers puzzle", difficulty="medium")
    assert f"Puzzle {daily} " not in text(card)
