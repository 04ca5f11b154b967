"""The bot guessing a secret that is kept in the head."""

from random import Random

import pytest

from engine.bulls.codes import score
from engine.bulls.feedback import possible_cows
from harness.messages import buttons, plain, text
from tests import wording
from tests.head_solve import (
    asks_for_cows,
    asks_for_the_secret,
    asks_if_unusual,
    guess_in,
    secret_found,
)
from tests.world import DAY, HOUR


async def tap_feedback(world, person, card, bulls, cows):
    card = await world.press(person, card, str(bulls))
    return await world.press(person, card, str(cows)) if asks_for_cows(card) else card


async def answer_truly(world, card, secret):
    while guess := guess_in(card):
        card = await tap_feedback(world, world.alice, card, *score(secret, guess))
    return card


@pytest.mark.parametrize("secret", ["4271", "007", "lamp", "planet"])
async def test_it_finds_a_secret_by_buttons_in_private_and_does_not_keep_it(world, secret):
    mode = "digits" if secret.isdigit() else "words"
    card = await world.slash(world.alice, "solve", mode=mode, length=len(secret))
    card = await tap_feedback(world, world.alice, card, *score(secret, guess_in(card)))
    await world.restart()
    card = await answer_truly(world, card, secret)
    assert secret_found(card) == secret
    assert world.public() == []
    [(progress,)] = world.sql("SELECT progress FROM head_solves")
    assert secret not in progress


@pytest.mark.parametrize("form", ["+{} -{}", "{} bulls {} cow"])
async def test_feedback_can_be_typed_in_a_dm(world, form):
    card = await world.slash(world.dana, "solve", mode="words")
    while guess := guess_in(card):
        card = await world.dm(form.format(*score("wish", guess)))
    assert secret_found(card) == "wish"


async def test_an_answer_can_be_taken_back_and_a_half_given_one_too(world):
    card = await world.slash(world.alice, "solve")
    first = text(card)
    card = await world.press(world.alice, await world.press(world.alice, card, "1"), "Back")
    assert text(card) == first
    card = await tap_feedback(world, world.alice, card, 1, 2)
    assert "+1 -2" in text(card)
    assert text(await world.press(world.alice, card, "Take back")) == first


async def test_when_no_word_fits_it_asks_and_can_go_on_to_any_letters(world):
    card = await answer_truly(world, await world.slash(world.alice, "solve", mode="words"), "qzxj")
    assert asks_if_unusual(card)
    card = await answer_truly(world, await world.press(world.alice, card, "It's unusual"), "qzxj")
    assert secret_found(card) == "qzxj"


async def test_when_nothing_fits_it_asks_for_the_secret_and_shows_the_mistake(world):
    card = await world.slash(world.alice, "solve")
    first = guess_in(card)
    secret = first[::-1]
    card = await answer_truly(world, await tap_feedback(world, world.alice, card, 0, 0), secret)
    assert "Nothing fits" in text(card)
    assert wording.WRONG_LENGTH in text(await world.fill(world.alice, card, "Tell it", "123"))
    verdict = plain(await world.fill(world.alice, card, "Tell it", secret))
    assert f"Guess 1, {first}, scores +0 -4 (0 bulls, 4 cows). You said +0 -0." in verdict
    assert verdict.count("You said") == 1


async def test_a_word_that_it_does_not_know_is_no_mistake(world):
    card = await world.slash(world.dana, "solve", mode="words")
    while guess := guess_in(card):
        card = await world.dm(str(score("qzxj", guess)))
    await world.press(world.dana, card, "Find the mistake")
    assert "Every answer was right" in text(await world.dm("qzxj"))


@pytest.mark.parametrize("seed", range(4))
async def test_answers_at_random_always_come_to_an_end(world, seed):
    random = Random(seed)
    card = await world.slash(world.alice, "solve", mode=("digits", "words")[seed % 2])
    for _ in range(30):
        if asks_if_unusual(card):
            card = await world.press(world.alice, card, "It's unusual")
        elif guess_in(card):
            bulls = random.randrange(3)
            cows = random.choice(possible_cows(4, bulls))
            card = await tap_feedback(world, world.alice, card, bulls, cows)
    assert asks_for_the_secret(card)


async def test_bad_feedback_changes_nothing_and_an_answered_card_loses_its_buttons(world):
    old = await world.slash(world.dana, "solve")
    assert "can score `+3 -1`" in text(await world.dm("+3 -1"))
    assert "Answer my guess like" in text(await world.dm("no idea at all"))
    await world.dm("+0 -1")
    assert buttons(old) == []
    assert world.sql("SELECT revision FROM head_solves") == [(1,)]


async def test_a_solve_that_is_stopped_or_left_is_deleted(world):
    await world.press(world.alice, await world.slash(world.alice, "solve"), "Stop")
    card = await world.slash(world.bob, "solve")
    assert world.sql("SELECT user_id FROM head_solves") == [(world.bob.id,)]
    await world.env.advance_time(DAY + HOUR)
    assert world.sql("SELECT * FROM head_solves") == []
    assert "stopped guessing" in text(await world.press(world.bob, card, "0"))


async def test_a_solve_that_wants_the_secret_does_not_swallow_guesses_in_a_dm_game(world):
    card = await world.slash(world.dana, "solve")
    while guess_in(card):
        card = await world.dm("none")
    await world.slash(world.dana, "guess", guess="012345")
    await world.dm("543210")
    assert world.moves() == ["012345", "543210"]
