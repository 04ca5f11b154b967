"""Chinese checkers against the bot, through the real bot."""

from io import BytesIO
from random import Random

import discord
import pytest
from PIL import Image

from bot.games.state import Ending
from engine.checkers.board import HOLE_NAMED, NAMES
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path, write_path
from engine.checkers.rules import Position
from engine.checkers.search import choose_move
from harness.messages import alt_text, buttons, mark_of, parts, plain, text
from render.checkers.layout import CENTRES
from render.theme import YELLOW
from tests import wording
from tests.cards import bot_levels, ending_of, is_text_board, takes_a_move
from tests.checkers import get_under_way, good_move, replay, run_home, tap, write_moves
from tests.world import answer

FIRST_BUTTONS = [*"ABCDEFG", "E 2", "F 1", "F 2", "E 1", "Resign", "Learn", "Hint"]


async def play(world, level="beginner", **options):
    return await world.slash(world.alice, "checkers play", level=level, **options)


async def yellow_holes(message):
    [attachment] = message.attachments
    picture = Image.open(BytesIO(await attachment.read())).convert("RGB")
    return {
        NAMES[hole]
        for hole, (x, y) in enumerate(CENTRES)
        if max(abs(a - b) for a, b in zip(picture.getpixel((x - 18, y)), YELLOW, strict=True)) < 16
    }


async def test_a_whole_game_by_taps_across_restarts(world):
    board = await play(world)
    while not (game := replay(world)).outcome:
        if len(game.turns) in (10, 40):
            await world.restart()
        board = await tap(world, world.alice, board, choose_move(game, Level.MEDIUM, seed=1).move)

    winner = world.alice.name if game.outcome.ranks[1] == 1 else "Bot (beginner)"
    assert f"{winner} wins" in text(board)
    assert dict(world.sql("SELECT number, rank FROM seats")) == game.outcome.ranks
    assert len(world.cards()) == 1

    again = await world.press(world.alice, board, "Rematch")
    assert bot_levels(world, again) == ["beginner"]
    assert world.moves() == []
    assert takes_a_move(again)


async def test_the_bot_brings_every_marble_home_against_someone_who_dawdles(world):
    await play(world, "easy")
    while not (game := replay(world)).outcome:
        position = game.position
        move = min(position.legal_moves(), key=lambda move: abs(position.advance(move)))
        board = await world.slash(world.alice, "checkers move", move=str(move))
    assert not game.outcome.stalled
    assert "Bot (easy) wins" in text(board)


@pytest.mark.parametrize("level", Level)
async def test_every_level_replies(world, level):
    board = await tap(world, world.alice, await play(world, level), read_path("o1-m7"))
    _, reply = replay(world).turns
    assert write_path(reply.path) in alt_text(board)
    assert takes_a_move(board)


async def test_the_board_is_a_described_picture_outside_any_panel(world):
    board = await play(world)
    assert [part["type"] for part in board.components][:2] == [10, 12]
    assert "Blue: A n1, B n2" in alt_text(board)
    assert buttons(board) == FIRST_BUTTONS


async def test_the_card_names_each_side_whose_turn_it_is_and_how_the_game_ended(world):
    board = await play(world)
    assert "Bot (beginner) ⬇️ 120 steps to go" in text(board)
    assert "Your move, alice. Pick a marble" in plain(board)
    assert "Game cancelled" in text(await world.confirm(world.alice, "checkers resign"))

    await play(world)
    assert "Game stopped" in text(await world.confirm(world.moderator, "stop"))

    await play(world)
    get_under_way(world)
    assert "alice resigned" in text(await world.confirm(world.alice, "checkers resign"))

    await play(world)
    end = await world.slash(world.alice, "checkers move", move=run_home(world))
    assert "steps ahead" in text(end)


async def test_picking_a_marble_marks_its_holes_in_yellow_and_back_undoes_it(world):
    board = await play(world)
    holes = await world.press(world.alice, board, mark_of(board, HOLE_NAMED["o1"]))
    assert await yellow_holes(holes) == {"m5", "m7"}
    assert buttons(holes) == [*"ABCDFG", "1", "2", "Back"]

    await world.restart()
    board = await world.press(world.alice, holes, "Back")
    assert await yellow_holes(board) == set()
    assert buttons(board) == FIRST_BUTTONS
    assert world.moves() == []


def game_with_a_marble_that_reaches(holes):
    """Shuffle both armies about until the bottom player has such a marble."""

    def reach(position):
        return max(len(position.paths_from(hole)) for hole in position.marbles(1))

    for seed in range(100):
        random, game = Random(seed), Game.begin(Position.start())
        while not game.outcome:
            position = game.position
            if position.turn == 1 and reach(position) >= holes:
                return game
            moves = list(position.legal_moves())
            game = game.play(
                max(moves, key=lambda move: reach(position.after(move)) + 3 * random.random())
                if len(game.turns) > 30
                else random.choice([move for move in moves if position.advance(move) > 0])
            )
    raise AssertionError("no such position was found")


async def test_a_marble_with_many_holes_has_pages_that_offer_them_all(world):
    game = game_with_a_marble_that_reaches(22)
    await play(world)
    write_moves(world, [turn.move for turn in game.turns])
    board = await world.slash(world.alice, "checkers show")
    start = max(game.position.marbles(1), key=lambda hole: len(game.position.paths_from(hole)))
    ends = game.position.paths_from(start)

    page = await world.press(world.alice, board, mark_of(board, start))
    assert await yellow_holes(page) == {NAMES[end] for end in ends}
    offered = {}
    while "1" not in offered or "1" not in buttons(page):
        offered |= {mark: end for end in ends if (mark := mark_of(page, end)) in buttons(page)}
        page = await world.press(world.alice, page, "More")
    assert sorted(offered.values()) == sorted(ends)

    wanted = offered["9"]
    await world.press(world.alice, await world.press(world.alice, page, "More"), "9")
    assert replay(world).turns[len(game.turns)].move == (start, wanted)


@pytest.mark.parametrize("typed", ["o1-m7", "O1 M7", "o1m7", "o1 to m7"])
async def test_a_typed_move_brings_the_one_board_to_the_bottom(world, typed):
    await play(world)
    board = await world.slash(world.alice, "checkers move", move=typed)
    assert world.moves()[0] == "o1-m7"
    assert [message.id for message in world.cards()] == [board.id]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("i5-h5", "no marble on i5"),
        ("d1-e5", "isn't yours"),
        ("o1-n1", "already a marble on n1"),
        ("n1-i5", "can't reach i5"),
        ("n9-m5", "row n ends at n4"),
        ("@everyone", "Write a move"),
    ],
)
async def test_an_illegal_move_is_told_why(world, typed, why):
    await play(world)
    refusal = await world.slash(world.alice, "checkers move", move=typed)
    assert refusal.ephemeral
    assert why in text(refusal)
    assert world.moves() == []


async def test_autocomplete_offers_the_movers_legal_moves_longest_first(world):
    async def offers(person, typed):
        choices = await person.autocomplete(world.channel, "checkers move", "move", typed)
        return [choice["value"] for choice in choices]

    assert await offers(world.alice, "") == []
    await play(world)
    everything = await offers(world.alice, "")
    assert sorted(everything) == sorted(map(str, Position.start().legal_moves()))
    assert [move[0] for move in everything] == ["o"] * 6 + ["n"] * 8
    assert await offers(world.alice, "O1 to") == ["o1-m5", "o1-m7"]
    assert await offers(world.bob, "") == []


async def test_a_bystander_gets_a_private_explanation(world):
    board = await play(world)
    for refusal in (
        await world.press(world.bob, board, "A"),
        await world.slash(world.bob, "checkers move", move="o1-m7"),
        await world.slash(world.bob, "checkers resign"),
    ):
        assert refusal.ephemeral
        assert wording.NOT_PLAYING in text(refusal)
    assert takes_a_move(board)


async def test_a_stale_button_gets_a_private_explanation(world):
    old = await world.press(world.alice, await play(world), "A")
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await world.slash(world.alice, "checkers move", move="o3-m7")
    refusal = await world.press(world.alice, old, "1")
    assert refusal.ephemeral
    assert wording.BOARD_IS_STALE in text(refusal)
    assert len(world.moves()) == 2


async def test_a_board_whose_update_was_lost_is_mended_by_the_next_press(world):
    board = await world.press(world.alice, await play(world), "A")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    world.env.inject_error("PATCH", "/channels/*", status=503)
    await world.alice.click(board, label="1")
    assert wording.BOARD_IS_STALE in text(await world.press(world.alice, board, "1"))
    assert takes_a_move(board)
    assert len(world.moves()) == 2


@pytest.mark.parametrize("board_was_deleted", [False, True])
async def test_after_a_restart_the_bot_makes_the_move_that_it_owed(world, board_was_deleted):
    board = await play(world)
    if board_was_deleted:
        await world.moderator.delete(board)
    write_moves(world, ["o1-m7"])
    await world.restart()
    assert len(world.moves()) == 2
    [board] = world.cards()
    assert "o1-m7" in alt_text(board)
    assert takes_a_move(board)

    await world.restart()
    assert len(world.moves()) == 2


async def test_show_brings_back_a_deleted_board(world):
    await world.moderator.delete(await play(world))
    board = await world.slash(world.bob, "checkers show")
    await tap(world, world.alice, board, read_path("o1-m7"))
    assert len(world.moves()) == 2


async def test_the_bot_can_go_first_and_corners_can_be_closed(world):
    board = await play(world, first=False, corners="closed")
    assert world.moves()[0][0] in "cd"
    assert takes_a_move(board)
    await world.slash(world.alice, "checkers move", move="n1-m5")
    assert "side corner" in text(await world.slash(world.alice, "checkers move", move="m5-m4"))


@pytest.mark.parametrize("command", ["checkers resign", "stop"])
async def test_resigning_asks_first(world, command):
    await play(world)
    get_under_way(world)

    await world.press(world.alice, await world.slash(world.alice, command), "Confirm")
    [board] = world.cards()
    assert "Bot (beginner) wins" in text(board)
    assert ending_of(world, board) is Ending.RESIGNED


async def test_a_moderator_stops_a_table_with_no_result(world):
    await play(world)
    assert wording.NOT_PLAYING in text(await world.slash(world.bob, "stop"))
    await world.press(world.moderator, await world.slash(world.moderator, "stop"), "Confirm")
    assert ending_of(world, world.newest) is Ending.STOPPED
    assert world.sql("SELECT rank FROM seats") == [(None,), (None,)]


async def test_without_leave_to_attach_files_the_board_is_text(world):
    barred = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("plain", overwrites=barred)
    board = answer(await world.alice.slash(channel, "checkers play", level="beginner"))
    assert board.attachments == []
    assert "n          A B C D" in plain(board)
    holes = await world.press(world.alice, board, "E o1")
    await world.press(world.alice, holes, "2 m7")
    assert world.moves()[0] == "o1-m7"


async def test_a_game_can_be_switched_to_text_and_back(world):
    await play(world)
    board = await world.slash(world.alice, "checkers show", text=True)
    holes = await world.press(world.alice, board, "A n1")
    assert not any("items" in part for part in parts(holes))
    assert not (await world.slash(world.alice, "checkers show")).attachments

    await world.confirm(world.alice, "checkers resign")
    assert is_text_board(await play(world))
    assert (await world.slash(world.alice, "checkers show", text=False)).attachments


async def test_checkers_can_be_played_in_a_dm(world):
    board = await world.slash(world.dana, "checkers play")
    board = await tap(world, world.dana, board, read_path("o1-m7"))
    assert bot_levels(world, board) == ["auto"]
    assert len(world.moves()) == 2


async def test_a_whole_game_can_be_played_from_text_and_controls_alone(world):
    await play(world)
    board = await world.slash(world.alice, "checkers show", text=True)
    while not replay(world).outcome:
        for hole in good_move(world):
            while not any(label.endswith(f" {NAMES[hole]}") for label in buttons(board)):
                board = await world.press(world.alice, board, "More")
            [label] = (label for label in buttons(board) if label.split()[-1] == NAMES[hole])
            board = await world.press(world.alice, board, label)
            assert board.attachments == []
    assert ending_of(world, board) is Ending.WON
