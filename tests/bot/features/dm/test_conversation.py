"""A DM is about what the bot last asked there, and text is read as the answer to that."""

import re

import pytest

from engine.bulls.codes import score
from harness.messages import buttons, plain, text
from tests.world import DAY, HOUR


def guess_in(card):
    found = re.search(r"Is it `(\w+)`", text(card))
    return found and found[1].lower()


def live_cards(world):
    return [message for message in world.dana.dm_channel.history() if buttons(message)]


async def test_text_is_a_guess_for_as_long_as_the_game_runs(world):
    await world.slash(world.dana, "bulls new", mode="words")
    world.rig("lamp")
    assert "PALM +1 -3" in plain(await world.dm("palm"))
    await world.restart(down_for=HOUR)
    await world.env.advance_time(HOUR)
    won = await world.dm("lamp")
    assert "Solved in 2" in text(won)
    assert "Type your guesses" not in text(won)
    assert "Your secret is LIMP" in plain(await world.dm("limp"))


async def test_a_clue_that_was_seen_cannot_be_taken_back(world):
    await world.slash(world.dana, "bulls new")
    world.rig("4271")
    assert not any("secret" in label for label in buttons(await world.dm("1234")))
    assert "can't undo a guess" in text(await world.dm("undo"))
    assert world.moves() == ["1234"]


async def test_text_that_is_no_guess_can_be_solved_instead(world):
    await world.slash(world.dana, "bulls new")
    refusal = await world.dm("banana")
    assert "4 digits" in text(refusal)
    assert "BANANA +6 -0" in plain(await world.press(world.dana, refusal, "BANANA is my secret"))


async def test_it_asks_when_text_fits_both_a_game_and_what_it_did_since(world):
    await world.slash(world.dana, "bulls new", mode="words")
    world.rig("lamp")
    await world.slash(world.dana, "solve", secret="rose")
    question = await world.dm("palm")
    assert (buttons(question), world.moves()) == (["Guess PALM", "PALM is my secret"], [])
    await world.press(world.dana, question, "Guess PALM")
    await world.dm("calm")
    assert world.moves() == ["palm", "calm"]


async def test_a_duels_secret_can_be_typed(world):
    await world.slash(world.dana, "bulls duel", length=6)
    assert "your secret for the duel" in text(await world.dm("12"))
    await world.dm("907531")
    await world.dm("012345")
    assert "907531" in world.sql("SELECT settings FROM games")[0][0]
    assert world.moves()[0] == "012345"


async def test_yes_no_and_undo_answer_the_bots_guess(world):
    first = guess_in(await world.slash(world.dana, "solve"))
    second = guess_in(await world.dm("🐂🐮"))
    assert guess_in(await world.dm("undo")) == first
    assert guess_in(await world.dm("1A1B")) == second
    assert len(live_cards(world)) == 1
    assert f"It is {second}" in plain(await world.dm("yes"))
    assert len(live_cards(world)) == 1

    await world.slash(world.dana, "solve")
    assert "how close" in text(await world.dm("no"))
    assert world.sql("SELECT revision FROM head_solves") == [(0,)]


async def test_a_wrong_answer_is_mended_with_one_tap_and_the_bot_goes_on(world):
    secret = guess_in(await world.slash(world.dana, "solve"))[::-1]
    card = await world.dm("+0 -0")
    while guess := guess_in(card):
        card = await world.dm(str(score(secret, guess)))
    card = await world.press(world.dana, await world.dm(secret), "Fix it")
    assert "+0 -4" in text(card)
    while guess := guess_in(card):
        card = await world.dm(str(score(secret, guess)))
    assert f"It is {secret}" in plain(card)


async def test_the_secret_that_was_asked_for_is_no_guess_in_a_running_game(world):
    await world.slash(world.dana, "bulls new")
    card = await world.slash(world.dana, "solve")
    while guess_in(card):
        card = await world.dm("none")
    assert "It was 1234" in plain(await world.dm("1234"))
    assert world.moves() == []


async def test_feedback_after_a_solve_has_run_out_is_not_taken_for_a_secret(world):
    await world.slash(world.dana, "solve")
    await world.env.advance_time(DAY + HOUR)
    assert "looks like a score" in text(await world.dm("+1 -0"))


@pytest.mark.parametrize("typed", [["o1-m7"], ["O1 M7"], ["a1"], ["A 1"], ["a", "1"]])
async def test_checkers_can_be_played_by_typing_alone(world, typed):
    await world.slash(world.dana, "checkers play", level="beginner")
    for each in typed:
        await world.dm(each)
    assert len(world.moves()) == 2
    assert len(live_cards(world)) == 1
    await world.dm("undo")
    assert world.moves() == []
    await world.dm("resign")
    assert world.sql("SELECT ending IS NULL FROM games") == [(True,)]
    await world.dm("yes")
    assert world.sql("SELECT ending IS NULL FROM games") == [(False,)]


async def test_no_declines_a_question_and_a_later_yes_does_not_revive_it(world):
    await world.slash(world.dana, "bulls new")
    for typed in ("give up", "no", "yes"):
        await world.dm(typed)
    assert world.sql("SELECT ending FROM games") == [(None,)]
