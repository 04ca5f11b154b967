"""What people mean, where it differs from what the command or the text says."""

import pytest

from harness.messages import buttons, plain, text
from tests.checkers import CROSSING, write_moves
from tests.daily import miss, secret, solve_daily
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
    assert "You found" in text(await world.press(world.alice, right, "For the daily"))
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
        ("HELP", "Try to stump me"),
        ("hint", "Hints are for"),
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
    await world.press(world.dana, await world.dm("stop"), "Confirm")
    assert world.sql("SELECT * FROM head_solves") == []


async def test_a_guess_taken_back_in_a_duel_counts_as_help(world):
    card = await world.slash(world.dana, "bulls duel", length=6)
    await world.fill(world.dana, card, "Set my secret", "907531")
    await world.press(world.dana, await world.dm("012345"), "Solve this instead")
    assert world.moves() == []
    await world.confirm(world.dana, "bulls giveup")
    assert world.rating(world.dana) < 1300


async def test_the_solitaire_is_in_the_stats(world):
    await world.slash(world.alice, "checkers play", players=1)
    write_moves(world, CROSSING[:-1])
    await world.slash(world.alice, "checkers move", move=CROSSING[-1])
    stats = text(await world.slash(world.alice, "stats"))
    assert "1 game, 1 across\n-# Best crossing: 27 moves" in stats


async def test_a_review_numbers_moves_as_the_replay_does(world):
    await world.slash(world.alice, "checkers play")
    write_moves(world, ["o1-m7", "c1-e7", "m7-o1", "c3-e9"])
    await world.confirm(world.alice, "checkers resign")
    assert "Move 3, `m7-o1`" in text(await world.slash(world.alice, "checkers review"))
    listed = await attached(await world.slash(world.alice, "checkers replay"), "moves.txt")
    assert ["3", "Blue", "m7-o1"] in [line.split() for line in listed.decode().splitlines()]


async def test_the_review_of_a_game_that_was_given_up_says_so_and_gives_the_secret(world):
    await world.slash(world.alice, "bulls new")
    world.rig("4271")
    await world.slash(world.alice, "guess", guess="1234")
    await world.confirm(world.alice, "bulls giveup")
    review = await world.slash(world.alice, "bulls review")
    assert "The game was given up. The secret was 4271." in plain(review)
