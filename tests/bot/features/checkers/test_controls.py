"""What can be done from under the board, with no command."""

import re

from engine.checkers.board import HOLE_NAMED
from engine.checkers.notation import read_path
from harness.messages import alt_text, mark_of, parts, plain, text
from tests.checkers import gather, move, sit_down, tap
from tests.world import answer


def grid(message):
    return [part for part in parts(message) if "label" in part]


async def test_a_hint_names_two_buttons_and_an_undo_says_what_it_took_back(world):
    board = await world.slash(world.alice, "checkers play", level="easy")
    hint = plain(await world.press(world.alice, board, "Hint"))
    marble, hole, suggested = re.search(r"Tap (\w), then (\w). I would play (\S+)\.", hint).groups()
    board = await world.press(world.alice, await world.press(world.alice, board, marble), hole)
    assert world.moves()[0] == suggested

    board = await world.press(world.alice, board, "Undo")
    assert f"Taken back: {suggested} and " in plain(board)
    question = await world.press(world.alice, board, "Resign")
    await world.press(world.alice, question, "Confirm")
    assert "called off" in text(world.newest)


async def test_the_level_is_picked_from_a_menu_until_the_first_move(world):
    board = await world.slash(world.alice, "checkers play")
    [menu] = (part for part in parts(board) if "options" in part)
    assert "classic: old-school, for two players" in str(menu)
    board = answer(await world.alice.select(board, ["beginner"], custom_id=menu["custom_id"]))
    assert "Bot (beginner)" in text(board)
    assert not any("options" in part for part in parts(await move(world, world.alice)))


async def test_a_marble_keeps_its_letter_and_a_double_tap_lands_on_nothing(world):
    board = await world.slash(world.alice, "checkers play", level="beginner")
    letter = mark_of(board, HOLE_NAMED["o1"])
    board = await tap(world, world.alice, board, read_path("o1-m7"))
    assert mark_of(board, HOLE_NAMED["m7"]) == letter
    for place, button in enumerate(grid(board)[:10]):
        if not button.get("disabled"):
            holes = await world.press(world.alice, board, button["label"])
            assert grid(holes)[place]["disabled"]
            board = await world.press(world.alice, holes, "Back")


async def test_typing_what_the_buttons_say_moves_or_explains(world):
    await world.slash(world.alice, "checkers play", level="beginner")
    assert "from 1 to 2" in text(await world.slash(world.alice, "checkers move", move="E9"))
    assert "can't move" in text(await world.slash(world.alice, "checkers move", move="K1"))
    await world.slash(world.alice, "checkers move", move="e 2")
    assert world.moves()[0] == "o1-m7"


async def test_two_people_each_see_the_board_from_their_own_side(world):
    assert "alice ⬆️" in text(await sit_down(world))
    board = await move(world, world.alice)
    assert ("bob ⬆️" in text(board), "alice ⬇️" in text(board)) == (True, True)
    assert "A d4" in alt_text(board)


async def test_bots_at_one_table_are_numbered(world):
    board = await gather(world, players=3)
    assert re.findall(r"Bot \d \(easy\)", text(board)) == ["Bot 1 (easy)", "Bot 2 (easy)"]
