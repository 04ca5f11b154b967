"""Checkers with friends: invitations, lobbies, threads and leaving."""

import discord
import pytest

from bot.features.bulls.duel_service import DuelOptions
from bot.features.bulls.race_service import RaceOptions
from bot.features.checkers.state import CheckersOptions
from bot.ui.actions import Action, OpenInThread
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.checkers.ruleset import Corners, Ruleset
from harness.messages import buttons, text
from tests import wording
from tests.cards import invited, replaced_by_bot, takes_a_move
from tests.checkers import (
    CROSSING,
    finish,
    gather,
    get_under_way,
    good_move,
    move,
    ranks,
    replay,
    sit_down,
    tap,
    write_moves,
)
from tests.world import HOUR, answer


async def invite(world, **options):
    return await world.slash(world.alice, "checkers play", opponent=world.bob, **options)


async def test_two_people_take_turns_on_one_board(world):
    alice, bob = world.alice, world.bob
    invitation = await invite(world)
    await world.restart()
    assert f"is for {bob.name}" in text(await world.press(alice, invitation, "Accept"))
    board = await world.press(bob, invitation, "Accept")
    assert wording.NOT_YOUR_TURN in text(await world.press(bob, board, "A"))
    board = await tap(world, alice, board, good_move(world))
    await world.slash(world.carol, "checkers show")
    await tap(world, bob, world.newest, good_move(world))
    assert len(world.cards()) == 1

    game = await finish(world, {1: alice, 4: bob})
    assert ranks(world) == game.outcome.ranks
    again = await world.press(bob, world.newest, "Rematch")
    assert f"{bob.name} moves first" in text(again)


async def test_an_invitation_binds_nobody_and_can_be_declined_withdrawn_or_expire(world):
    invitation = await invite(world)
    assert "already have an open invitation" in text(await invite(world))
    assert "was declined" in text(await world.press(world.bob, invitation, "Decline"))
    assert "was withdrawn" in text(await world.press(world.alice, await invite(world), "Decline"))

    await invite(world)
    assert "Join" in buttons(await world.slash(world.bob, "checkers play", players=3))
    await world.env.advance_time(HOUR + 1)
    assert "expired" in text(world.public()[-2])
    assert world.sql("SELECT * FROM tallies") == []


async def test_requests_that_make_no_sense_are_explained(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    for options, cause in (
        ({"opponent": world.alice}, "can't challenge yourself"),
        ({"opponent": robot}, "Other bots can't play"),
        ({"opponent": world.bob, "players": 4}, "is for two players"),
        ({"players": 3, "level": "classic"}, "only plays two-player"),
    ):
        assert cause in text(await world.slash(world.alice, "checkers play", **options))
    assert world.sql("SELECT * FROM games") == []


async def test_a_lobby_fills_across_a_restart_and_passes_to_the_next_host(world):
    lobby = await world.slash(world.alice, "checkers play", players=3, corners="closed")
    assert "already joined" in text(await world.press(world.alice, lobby, "Join"))
    await world.press(world.bob, lobby, "Join")
    assert f"Only {world.alice.name} can start" in text(
        await world.press(world.bob, lobby, "Start")
    )
    await world.restart()
    assert buttons(await world.press(world.carol, lobby, "Join")) == ["Leave", "Start"]
    await world.press(world.alice, lobby, "Leave")
    await world.press(world.bob, lobby, "Start")
    assert world.sql("SELECT number, user_id, level FROM seats") == [
        (1, world.bob.id, None),
        (3, world.carol.id, None),
        (5, None, "auto"),
    ]
    assert len(world.cards()) == 1


async def test_a_lobby_that_is_emptied_or_forgotten_frees_its_channel(world):
    lobby = await world.slash(world.alice, "checkers play", players=4)
    assert wording.LOBBY_IS_WAITING in text(
        await world.slash(world.bob, "checkers play", open=True)
    )
    assert wording.LOBBY_CLOSED in text(await world.press(world.alice, lobby, "Leave"))
    await world.slash(world.alice, "checkers play", players=4)
    await world.env.advance_time(HOUR + 1)
    assert "Join" in buttons(await world.slash(world.bob, "checkers play", players=3))


async def test_a_round_of_five_bots_is_one_update(world):
    await gather(world, players=6)
    before = len(world.env.http_requests)
    await world.slash(world.alice, "checkers move", move="o1-m7")
    shown = [
        call.json.get("data", call.json) for call in world.env.http_requests[before:] if call.json
    ]
    assert sum(map(takes_a_move, shown)) == 1
    assert all(text(update).count("120 steps to go") in (0, 5) for update in shown)
    assert len(world.moves()) == 6


async def test_the_bot_takes_over_from_leavers_who_rank_last_in_order(world):
    await gather(world, world.bob, world.carol, players=4)
    await world.confirm(world.bob, "checkers resign")
    assert "bob" in replaced_by_bot(world, world.newest)
    assert wording.NOT_PLAYING in text(await world.slash(world.bob, "checkers undo"))
    await move(world, world.alice)
    await world.env.advance_time(24 * HOUR + 1)
    assert "carol" in replaced_by_bot(world, world.newest)
    assert [turn.player for turn in replay(world).turns] == [1, 2, 4, 5]

    await finish(world, {1: world.alice})
    places = ranks(world)
    assert (places[2], places[4], min(places[1], places[5])) == (4, 3, 1)
    assert "**4th**" in text(world.newest)


async def test_the_game_ends_when_its_last_person_leaves(world):
    await gather(world, players=3, first=False)
    assert len(world.moves()) == 2
    get_under_way(world)
    await world.confirm(world.alice, "stop")
    assert ranks(world)[1] == 3
    assert f"{world.alice.name} resigned" in text(world.newest)
    assert "Join" in buttons(await world.press(world.bob, world.newest, "Rematch"))


async def test_solitaire_is_scored_against_the_record(world):
    await world.slash(world.alice, "checkers play", players=1)
    *moves, last = CROSSING
    write_moves(world, ["n1-m5", "m5-n1", *moves])
    end = await world.slash(world.alice, "checkers move", move=last)
    assert "Finished in 29 moves\n2 more than the record of 27" in text(end)
    assert world.sql("SELECT * FROM ratings") == []


async def test_a_taken_table_is_linked_and_the_new_one_opens_in_a_thread(world):
    board = await world.slash(world.carol, "checkers play", players=3)
    offer = await invite(world, corners="pass")
    assert offer.ephemeral
    assert f"/{world.channel.id}/{board.id}" in text(offer)
    await world.restart()
    await world.press(world.alice, offer, "Open in a thread")
    [thread] = world.channel.threads
    assert "No stopping in the side corners" in text(world.cards(thread)[-1])
    await world.press(world.bob, world.cards(thread)[-1], "Accept")
    assert world.sql("SELECT channel_id FROM games") == [(world.channel.id,), (thread.id,)]
    assert buttons(answer(await world.carol.slash(thread, "checkers play", players=3))) == []


async def test_no_thread_is_offered_where_the_bot_may_not_make_one(world):
    barred = {world.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = world.guild.create_text_channel("flat", overwrites=barred)
    await world.alice.slash(channel, "checkers play", players=3)
    assert buttons(answer(await world.bob.slash(channel, "checkers play", players=3))) == []


@pytest.mark.parametrize("chatter", [0, 3])
async def test_the_board_moves_down_only_once_talk_has_buried_it(world, chatter):
    board = await world.slash(world.alice, "checkers play", level="easy")
    for _ in range(chatter):
        await world.bob.send(world.channel, "hello")
    after = await tap(world, world.alice, board, good_move(world))
    assert (after.id == board.id) == (not chatter)
    assert [card.id for card in world.cards()] == [after.id]


async def test_one_players_text_board_does_not_take_the_picture_from_the_other(world):
    await sit_down(world)
    await world.slash(world.bob, "checkers show", text=True)
    copy = await world.slash(world.alice, "checkers show")
    assert copy.ephemeral
    assert copy.attachments
    assert buttons(copy) == []
    assert len(world.cards()) == 1
    assert world.newest.attachments == []
    assert "A n1" in buttons(world.newest)


async def test_a_leavers_loss_counts_at_once_and_once_however_the_game_ends(world):
    await gather(world, world.moderator, world.bob, players=3)
    get_under_way(world)
    first, second = [await world.slash(world.moderator, "checkers resign") for _ in range(2)]
    await world.press(world.moderator, first, "Confirm")
    assert wording.NOT_PLAYING in text(await world.press(world.moderator, second, "Confirm"))
    losses = world.sql(
        "SELECT user_id, played, won, mu < 1300 FROM tallies JOIN ratings USING (user_id)"
    )
    assert losses == [(world.moderator.id, 1, 0, 1)]
    await finish(world, {1: world.alice, 5: world.bob})
    assert world.sql("SELECT games FROM ratings") == [(1,)] * 3


async def test_the_last_person_is_not_notified_of_their_own_turns_and_outlasts_the_rest(world):
    await gather(world, world.bob, world.carol, players=3)
    get_under_way(world)
    for leaver in (world.bob, world.carol):
        await world.confirm(leaver, "checkers resign")
    before = world.pings()
    await move(world, world.alice)
    assert world.pings() == before
    end = await world.confirm(world.alice, "checkers resign")
    assert f"{world.alice.name} wins\nEveryone else left first." in text(end)


async def test_the_right_to_close_a_lobby_passes_with_its_host(world):
    lobby = await world.slash(world.alice, "checkers play", players=3)
    await world.press(world.bob, lobby, "Join")
    await world.press(world.alice, lobby, "Leave")
    assert buttons(await world.slash(world.alice, "stop")) == []
    assert wording.LOBBY_CLOSED in text(await world.confirm(world.bob, "stop"))


@pytest.mark.parametrize("command", ["bulls duel", "checkers play"])
async def test_anyone_may_accept_an_open_challenge(world, command):
    assert "can't be used with `opponent`" in text(
        await world.slash(world.alice, command, open=True, opponent=world.bob)
    )
    challenge = await world.slash(world.alice, command, open=True)
    assert "your own" in text(await world.press(world.alice, challenge, "Accept"))
    assert "only its sender" in text(await world.press(world.bob, challenge, "Decline"))
    assert world.pings() == []
    await world.restart()
    game = text(await world.press(world.carol, challenge, "Accept"))
    assert "alice" in game
    assert "carol" in game


async def test_a_members_menu_challenges_them(world):
    question = answer(await world.alice.context_menu(world.channel, "Challenge", world.bob))
    assert question.ephemeral
    await world.press(world.alice, question, "⭐ Chinese checkers")
    assert invited(world, world.newest) == ["alice", "bob"]
    assert world.pings() == [world.bob.id]


async def test_a_clock_of_a_minute_is_stated_kept_and_carried_to_a_rematch(world):
    invitation = await world.slash(world.alice, "checkers play", opponent=world.bob, clock=1)
    assert "Time per turn: 1 minute" in text(invitation)
    await world.press(world.bob, invitation, "Accept")
    get_under_way(world)
    await move(world, world.alice)
    for _ in range(59):
        await world.env.advance_time(1)
    assert "wins" not in text(world.newest)
    await world.env.advance_time(2)
    assert "bob ran out of time" in text(world.newest)
    assert "1 minute" in text(await world.press(world.bob, world.newest, "Rematch"))


@pytest.mark.parametrize(
    "options",
    [
        CheckersOptions(
            level="beginner", first=False, clock=1440, rules=Ruleset(Corners.CLOSED, marbles=15)
        ),
        DuelOptions(variant=Variant(Mode.WORDS, 6, language=Language.RUSSIAN), clock=1440),
        RaceOptions(variant=Variant(Mode.COLOURS, 5), minutes=30),
    ],
)
def test_any_games_options_fit_in_a_button_and_come_back(options):
    action = Action.parse(custom_id := OpenInThread(2**63, options).custom_id)
    assert len(custom_id) <= 100
    assert action.options == options


async def test_others_can_start_a_lobby_that_is_full_or_whose_host_has_gone_quiet(world):
    table = await world.slash(world.alice, "checkers play", players=3)
    await world.press(world.bob, table, "Join")
    assert "If nobody else joins" in text(await world.press(world.bob, table, "Start"))
    await world.press(world.carol, table, "Join")
    assert takes_a_move(await world.press(world.bob, table, "Start"))

    for starter, wait in ((world.bob, 121), (world.moderator, 0)):
        race = await world.slash(world.alice, "bulls race")
        await world.press(world.bob, race, "Join")
        await world.env.advance_time(wait)
        assert "Guess" in buttons(await world.press(starter, race, "Start"))
        await world.confirm(world.moderator, "stop", game="bulls")


async def test_a_thread_that_failed_to_open_can_be_tried_again(world):
    await world.slash(world.carol, "checkers play", players=3)
    offer = await invite(world)
    world.env.inject_error("POST", "/channels/*/threads", status=503)
    assert "try again" in text(await world.press(world.alice, offer, "Open in a thread"))
    await world.press(world.alice, offer, "Open in a thread")
    assert len(world.channel.threads) == 1


async def test_a_thread_whose_creation_seemed_to_fail_is_not_opened_twice(world):
    await world.slash(world.carol, "checkers play", players=3)
    offer = await invite(world)
    channel = world.env.bot.get_channel(world.channel.id)
    name = "alice v bob · Chinese checkers"
    await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
    await world.press(world.alice, offer, "Open in a thread")
    [thread] = world.channel.threads
    assert "Accept" in buttons(world.cards(thread)[-1])
