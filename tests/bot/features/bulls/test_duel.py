"""Duels, between people and against the bot."""

import logging
import re

import pytest

from bot.games.state import Ending
from engine.bulls.opponent import Skill
from harness.messages import buttons, plain, text
from tests import wording
from tests.cards import ending_of, invited, is_shared_game, variant_of
from tests.checkers import ranks
from tests.world import HOUR

ALICES, BOBS = "907531", "864209"


async def duel(world):
    invitation = await world.slash(world.alice, "bulls duel", opponent=world.bob, length=6)
    await world.press(world.bob, invitation, "Accept")
    await world.fill(world.bob, world.newest, "Set my secret", BOBS)
    await world.restart()
    return await world.fill(world.alice, world.newest, "Set my secret", ALICES)


async def guess(world, person, code):
    return await world.slash(person, "guess", guess=code)


async def first_round(world):
    for person in (world.alice, world.bob):
        await guess(world, person, "123456")


async def test_both_get_the_same_number_of_turns(world):
    await duel(world)
    assert "123456 +0 -3" in plain(await guess(world, world.alice, "123456"))
    await world.restart()
    await world.fill(world.bob, world.newest, "Guess", "123456")
    assert "One last guess to tie" in text(await guess(world, world.alice, BOBS))
    end = await guess(world, world.bob, "654321")
    assert f"{world.alice.name} wins" in text(end)
    assert f"{world.bob.name}, guessing {ALICES}" in plain(end)
    assert [message.id for message in world.public() if buttons(message)] == [end.id]


async def test_finding_it_in_the_same_round_is_a_draw_and_a_rematch_is_an_invitation(world):
    await duel(world)
    await guess(world, world.alice, BOBS)
    end = await guess(world, world.bob, ALICES)
    assert ending_of(world, end) is Ending.WON
    assert ranks(world) == {1: 1, 2: 1}
    assert "wins" not in text(end)
    assert wording.NOT_PLAYING in text(await world.press(world.carol, end, "Rematch"))
    again = await world.press(world.bob, end, "Rematch")
    assert invited(world, again) == ["bob", "alice"]
    assert variant_of(world, again) == ("digits", 6)


async def test_nothing_public_and_no_log_gives_a_secret_away(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    confirmation = await duel(world)
    assert confirmation.ephemeral
    assert ALICES in text(confirmation)
    await guess(world, world.alice, "123456")
    await world.slash(world.carol, "bulls show")
    bodies = [call.json for call in world.env.http_requests if isinstance(call.json, dict)]
    public = [body for body in bodies if not body.get("data", body).get("flags", 0) & 64]
    assert len(public) >= 5
    assert not re.search(f"{ALICES}|{BOBS}", f"{public} {caplog.text}")


async def test_the_rest_of_the_channel_is_told_what_is_going_on(world):
    await duel(world)
    for command, options in (("guess", {"guess": "1234"}), ("bulls new", {}), ("bulls hint", {})):
        refusal = await world.slash(world.carol, command, **options)
        assert refusal.ephemeral
        assert f"{world.alice.name} and {world.bob.name} are in a duel" in text(refusal)
    assert wording.NOT_YOUR_TURN in text(await guess(world, world.bob, "123456"))
    assert world.moves() == []


async def test_until_it_is_accepted_a_challenge_binds_nobody(world):
    invitation = await world.slash(world.alice, "bulls duel", opponent=world.bob)
    assert is_shared_game(world, await guess(world, world.bob, "012345"))
    assert wording.ALREADY_RUNNING in text(await world.press(world.bob, invitation, "Accept"))
    await world.confirm(world.bob, "bulls giveup")
    assert "Set my secret" in buttons(await world.press(world.bob, invitation, "Accept"))


@pytest.mark.parametrize(
    ("secret", "cause"),
    [
        ("bell", "no letter twice"),
        ("zxqv", "dictionary"),
        ("12", "not digits"),
        ("zebu", "inoffensive word"),
    ],
)
async def test_a_bad_secret_is_refused_in_private(world, secret, cause):
    card = await world.slash(world.alice, "bulls duel", mode="words")
    refusal = await world.fill(world.alice, card, "Set my secret", secret)
    assert refusal.ephemeral
    assert cause in text(refusal)
    assert "Both secrets must be set" in text(await guess(world, world.alice, "lamp"))


@pytest.mark.parametrize("level", Skill)
async def test_the_bot_answers_each_guess_at_every_level(world, level):
    card = await world.slash(world.dana, "bulls duel", level=level, length=6)
    await world.fill(world.dana, card, "Set my secret", ALICES)
    card = await world.dm("123456")
    assert len(world.moves()) == 2
    assert f"Bot ({level})\n{world.moves()[1]}" in plain(card)


async def test_the_best_bot_finds_a_secret_in_seven_and_owes_its_guess_after_a_crash(world):
    card = await world.slash(world.alice, "bulls duel", level="master")
    await world.fill(world.alice, card, "Set my secret", "4271")
    world.sql("UPDATE games SET settings = json_set(settings, '$.secrets.2', '9876'), revision = 9")
    world.sql(
        "INSERT INTO moves (game_id, number, user_id, text) VALUES (?, 1, ?, '5432')",
        world.newest_game_id(),
        world.alice.id,
    )
    await world.restart()
    assert len(world.moves()) == 2
    for last in "345678":
        if "wins" not in text(world.newest):
            await guess(world, world.alice, f"012{last}")
    assert "Bot (master) wins" in text(world.newest)
    assert "5432 +0 -0" in plain(await world.press(world.alice, world.newest, "Review"))


async def test_giving_up_and_walking_away_both_lose(world):
    await duel(world)
    await first_round(world)
    assert "Only its players" in text(await world.slash(world.carol, "stop"))
    await world.confirm(world.bob, "bulls giveup")
    assert ranks(world) == {1: 1, 2: 2}

    await duel(world)
    await first_round(world)
    await world.env.advance_time(HOUR + 1)
    assert ranks(world) == {1: 2, 2: 1}
    assert ending_of(world, world.newest) is Ending.TIMED_OUT


async def test_a_duel_that_never_began_has_no_loser(world):
    await world.slash(world.alice, "bulls duel")
    await world.env.advance_time(HOUR + 1)
    assert world.sql("SELECT ending FROM games") == [("called off",)]
    assert world.sql("SELECT * FROM tallies") == []


async def test_both_can_have_the_form_open_and_a_late_guess_starts_nothing(world):
    invitation = await world.slash(world.alice, "bulls duel", opponent=world.bob, length=6)
    card = await world.press(world.bob, invitation, "Accept")
    hers, his = [await who.click(card, label="Set my secret") for who in (world.alice, world.bob)]
    await world.alice.submit_modal(hers, {"text": ALICES})
    await world.bob.submit_modal(his, {"text": BOBS})
    assert "Duels and races have no hints" in text(await world.slash(world.alice, "bulls hint"))
    await guess(world, world.alice, "123456")
    assert "wins" in text(await guess(world, world.bob, ALICES))
    assert "has just ended" in text(await guess(world, world.bob, ALICES))


async def test_a_duel_in_a_busy_channel_is_offered_a_thread_named_for_its_players(world):
    await world.slash(world.carol, "bulls new")
    offer = await world.slash(world.alice, "bulls duel", opponent=world.bob)
    await world.press(world.alice, offer, "Open in a thread")
    [thread] = world.channel.threads
    assert thread.name == "alice v bob · Duel"
    assert invited(world, world.cards(thread)[-1]) == ["alice", "bob"]
