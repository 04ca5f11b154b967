"""What people mean, where it differs from what the command or the text says."""

from itertools import islice, permutations

import pytest

from harness.messages import buttons, plain, text
from tests import wording
from tests.cards import is_refusal
from tests.checkers import CROSSING, sit_down, write_moves
from tests.daily import miss, secret, solve_daily
from tests.puzzles import bad_line, puzzle_on, tap_line
from tests.world import DAY, MINUTE, attached


@pytest.mark.parametrize("is_running", [False, True])
async def test_a_guess_that_may_be_for_the_daily_is_not_made_public_unasked(world, is_running):
    if is_running:
        await world.slash(world.bob, "bulls new")
    await world.slash(world.alice, "daily")
    before = len(world.public())
    wrong = await world.slash(world.alice, "guess", guess=miss(world, 0))
    right = await world.slash(world.alice, "guess", guess=secret(world))
    assert buttons(wrong) == buttons(right) == ["For the daily", "For this channel"]
    assert wording.DAILY_SOLVED in text(await world.press(world.alice, right, "For the daily"))
    assert (len(world.public()), world.moves()) == (before, [])


async def test_it_asks_once_and_again_only_after_the_daily_is_taken_up_again(world):
    await world.slash(world.alice, "bulls new")
    world.rig("4271")
    await world.slash(world.alice, "daily")
    question = await world.slash(world.alice, "guess", guess="1234")
    assert not (await world.press(world.alice, question, "For this channel")).ephemeral
    await world.slash(world.alice, "guess", guess="5678")
    await world.slash(world.alice, "daily")
    assert (await world.slash(world.alice, "guess", guess="9012")).ephemeral
    assert world.moves() == ["1234", "5678"]


async def test_a_plain_daily_returns_to_the_attempt_in_progress(world):
    await world.slash(world.alice, "daily", guess="zebu")
    await world.slash(world.alice, "daily", mode="digits")
    assert "ZEBU" in text(await world.slash(world.alice, "daily"))


async def test_a_form_counts_for_the_day_on_which_it_was_opened(world):
    await world.restart(down_for=DAY - MINUTE)
    form = await world.alice.click(await world.slash(world.alice, "daily"), label="Guess")
    await world.env.advance_time(2 * MINUTE)
    done = await world.alice.submit_modal(form, {"text": secret(world)})
    assert "1 Jan 2026\n🎉" in text(done.response)


@pytest.mark.parametrize("days", [1, 5])
async def test_an_old_try_it_opens_todays(world, days):
    shared = await world.press(world.alice, await solve_daily(world, world.alice), "Share")
    await world.restart(down_for=days * DAY)
    for person in (world.alice, world.bob):
        assert f"{1 + days} Jan 2026" in text(await world.press(person, shared, "Try it"))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("hi", "Hello!"),
        ("Hello!", "Hello!"),
        ("heyyy bot", "Hello!"),
        ("thanks", "Any time"),
        ("Thank you 🙂", "Any time"),
        ("HELP", "Solve the **daily** puzzle"),
        ("hint", "Hints are only for"),
        ("stop", "Nothing is running"),
        ("quit.", "Nothing is running"),
    ],
)
async def test_talk_is_answered_as_talk_and_costs_no_guess(world, typed, answer):
    assert answer in text(await world.dm(typed))
    await world.slash(world.dana, "bulls new", mode="words")
    await world.dm(typed)
    assert world.sql("SELECT ending, (SELECT count(*) FROM help_taken) FROM games") == [(None, 0)]
    assert world.moves() == []


async def test_one_tap_makes_it_a_word_after_all(world):
    solved = await world.press(world.dana, await world.dm("hello"), "HELLO is my secret")
    assert "HELLO +5 -0" in plain(solved)
    await world.slash(world.dana, "bulls new", mode="words")
    world.rig("lamp")
    await world.press(world.dana, await world.dm("help"), "Guess HELP")
    assert world.moves() == ["help"]
    assert "Hint 1" in text(await world.press(world.dana, await world.dm("hint"), "Take a hint"))
    assert "LAMP" in text(await world.press(world.dana, await world.dm("quit"), "Confirm"))


async def test_stop_ends_a_solve_in_the_head(world):
    await world.slash(world.dana, "solve")
    await world.press(world.dana, await world.dm("quit"), "Confirm")
    assert world.sql("SELECT * FROM head_solves") == []


async def test_the_solitaire_is_in_the_stats(world):
    await world.slash(world.alice, "checkers play", players=1)
    write_moves(world, CROSSING[:-1])
    await world.slash(world.alice, "checkers move", move=CROSSING[-1])
    stats = text(await world.slash(world.alice, "stats"))
    assert "1 game, 1 finished\n-# Personal best: 27 moves" in stats


async def test_a_review_numbers_moves_as_the_replay_does(world):
    await world.slash(world.alice, "checkers play")
    write_moves(world, ["o1-m7", "c1-e7", "m7-o1", "c3-e9"])
    await world.confirm(world.alice, "checkers resign")
    assert "move 2 cost" in text(await world.slash(world.alice, "checkers review"))
    listed = await attached(await world.slash(world.alice, "checkers replay"), "moves.txt")
    assert ["2", "Blue", "m7-o1"] in [line.split() for line in listed.decode().splitlines()]


async def test_the_review_of_a_game_that_was_given_up_says_so_and_gives_the_secret(world):
    await world.slash(world.alice, "bulls new")
    world.rig("4271")
    await world.slash(world.alice, "guess", guess="1234")
    await world.confirm(world.alice, "bulls giveup")
    review = await world.slash(world.alice, "bulls review")
    assert "Not solved. The secret was 4271." in plain(review)


async def test_text_that_names_both_a_hole_and_a_marbles_move_makes_no_move(world):
    await sit_down(world)
    await world.slash(world.alice, "checkers move", move="o1-m7")
    refusal = await world.slash(world.bob, "checkers move", move="c1")
    assert "`c1` is where one of your marbles stands" in text(refusal)
    assert world.moves() == ["o1-m7"]
    await world.slash(world.bob, "checkers move", move="C1")
    assert len(world.moves()) == 2


async def test_a_hosted_games_card_has_no_example_that_could_be_its_secret(world):
    form = await world.alice.slash(world.channel, "bulls host")
    await world.alice.submit_modal(form, {"text": "lamp"})
    assert "Start with `/guess`" in text(world.newest)
    assert "lamp" not in text(world.newest).lower()


async def test_a_duel_found_at_the_first_guess_is_won_if_the_other_gives_up(world):
    invitation = await world.slash(world.alice, "bulls duel", opponent=world.bob)
    await world.press(world.bob, invitation, "Accept")
    await world.fill(world.bob, world.newest, "Set my secret", "8642")
    await world.fill(world.alice, world.newest, "Set my secret", "9075")
    await world.slash(world.alice, "guess", guess="8642")
    await world.confirm(world.bob, "bulls giveup")
    assert "alice wins" in text(world.newest)


async def test_stats_count_a_draw_a_daily_given_up_and_a_puzzle_shown(world):
    invitation = await world.slash(world.alice, "bulls duel", opponent=world.bob)
    await world.press(world.bob, invitation, "Accept")
    for person in (world.alice, world.bob):
        await world.fill(person, world.newest, "Set my secret", "8642")
    for person in (world.alice, world.bob):
        await world.slash(person, "guess", guess="8642")
    assert "1 game, 0 won (0%) · 1 draw" in text(await world.slash(world.alice, "stats"))

    await world.slash(world.carol, "daily")
    card = await world.slash(world.carol, "daily", guess=miss(world, 0))
    await world.press(world.carol, await world.press(world.carol, card, "Give up"), "Confirm")
    card = await world.slash(world.carol, "checkers puzzle")
    card = await tap_line(world, world.carol, card, bad_line(puzzle_on(card)))
    await world.press(world.carol, await world.press(world.carol, card, "Solution"), "Confirm")
    stats = plain(await world.slash(world.carol, "stats"))
    assert "Daily\n1 unsolved" in stats
    assert "0 puzzles solved · 1 unsolved" in stats


async def test_forgetting_erases_a_shared_game_that_nobody_else_played_in(world):
    card = await world.slash(world.alice, "guess", guess="012345")
    await world.confirm(world.alice, "privacy forget")
    assert "erased" in text(card)
    assert (buttons(card), world.sql("SELECT * FROM games")) == ([], [])


async def test_show_has_every_guess_of_a_long_game_that_is_over(world):
    await world.slash(world.alice, "bulls new")
    world.rig("9876")
    codes = [*map("".join, islice(permutations("012345", 4), 26)), "9876"]
    for code in codes:
        end = await world.slash(world.alice, "guess", guess=code)
    assert "24 earlier guesses" in text(end)
    listed = await attached(await world.slash(world.alice, "bulls show"), "guesses.txt")
    assert all(code in listed.decode() for code in codes)


async def test_a_guess_that_the_channel_refuses_does_not_set_the_daily_aside(world):
    await world.slash(world.bob, "bulls new", mode="words", length=5)
    await world.slash(world.alice, "daily", mode="digits")
    question = await world.slash(world.alice, "guess", guess="5678")
    before = world.sql("SELECT * FROM daily_attempts")
    assert is_refusal(await world.press(world.alice, question, "For this channel"))
    assert world.sql("SELECT * FROM daily_attempts") == before
