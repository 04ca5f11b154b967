"""A person's own midnight, and the reminder before it. The clock starts at 00:00 UTC on 1 Jan."""

import pytest

from harness.messages import buttons, text
from tests.daily import reach_streak, secret, solve_daily
from tests.world import DAY, HOUR, MINUTE, answer


async def date_of(world, person):
    return text(await world.slash(person, "daily")).split(", ")[1].splitlines()[0]


def join_tokyo(world, person):
    """Make someone a member of a second server, and return a way to open the daily there."""
    tokyo = world.env.create_guild("Tokyo")
    visitor, channel = tokyo.add_member(person.user), tokyo.create_text_channel("chat")
    world.sql(
        """REPLACE INTO servers (guild_id, settings) VALUES (?, '{"timezone": "Asia/Tokyo"}')""",
        tokyo.id,
    )

    async def open_daily():
        return text(answer(await visitor.slash(channel, "daily")))

    return open_daily


async def test_a_reminder_a_dm_and_a_visit_leave_her_on_her_servers_day(world):
    await world.slash(world.manager, "settings", timezone="new york")
    await world.restart(down_for=12 * HOUR)
    await solve_daily(world, world.alice)
    await world.slash(world.alice, "preferences", reminder=True)
    await world.restart(down_for=DAY + 14 * HOUR - MINUTE)
    world.sql("DELETE FROM outages")
    await world.env.advance_time(10 * MINUTE)  # just after 21:00 on 2 January
    alice = world.alice.user
    [reminder] = alice.dm_channel.history()
    assert "2 Jan 2026" in text(answer(await alice.click(reminder, label="Today's number")))
    assert "2 Jan 2026" in text(answer(await alice.slash("daily", mode="words")))
    assert "2 Jan 2026" in await join_tokyo(world, world.alice)()
    assert "2-day streak" in text(answer(await alice.slash("daily", guess=secret(world))))
    assert world.sql("SELECT max(day) FROM solved_days") == [("2026-01-02",)]


async def test_a_dm_has_the_day_of_a_server_that_is_known_or_else_moves_nothing(world):
    await world.slash(world.manager, "settings", timezone="new york")
    await world.slash(world.alice, "guess", guess="012345")
    assert "31 Dec 2025" in text(answer(await world.alice.user.slash("daily")))
    assert "1 Jan 2026" in text(answer(await world.bob.user.slash("daily")))
    assert await date_of(world, world.bob) == "31 Dec 2025"


async def test_a_week_of_playing_only_in_another_server_is_a_move(world):
    await world.restart(down_for=20 * HOUR)
    await world.slash(world.alice, "daily")
    open_in_tokyo = join_tokyo(world, world.alice)
    for day in range(2, 9):
        await world.env.advance_time(DAY)
        await world.alice.user.slash("daily")  # a DM first changes nothing
        assert f" {day} Jan 2026" in await open_in_tokyo()
    assert await date_of(world, world.alice) == "9 Jan 2026"


@pytest.mark.parametrize(("zone", "hours"), [("los angeles", 27), ("tokyo", 20)])
async def test_someone_on_another_date_is_on_todays_board_until_their_day_ends(world, zone, hours):
    await world.slash(world.alice, "preferences", timezone=zone)
    await world.restart(down_for=hours * HOUR)
    await solve_daily(world, world.alice)
    assert "alice" in text(await world.slash(world.bob, "leaderboard", period="today"))
    await world.restart(down_for=DAY + 5 * HOUR)
    assert "alice" not in text(await world.slash(world.bob, "leaderboard", period="today"))


async def test_finishing_yesterdays_other_puzzle_brings_no_second_reminder(world):
    await solve_daily(world, world.alice)
    await world.slash(world.alice, "daily", guess="zebu")
    await world.slash(world.alice, "preferences", reminder=True)
    await world.env.advance_time(DAY + 22 * HOUR)
    assert "You found" in text(
        await world.slash(world.alice, "daily", guess=secret(world, "words"))
    )
    await world.env.advance_time(HOUR)
    assert len(world.alice.user.dm_channel.history()) == 1


async def test_the_reminder_waits_until_the_free_misses_are_used(world):
    await reach_streak(world, world.alice, 7)
    await world.slash(world.alice, "preferences", reminder=True)
    await world.env.advance_time(2 * DAY + 20 * HOUR)
    assert world.alice.user.dm_channel.history() == []
    await world.env.advance_time(2 * HOUR)
    [reminder] = world.alice.user.dm_channel.history()
    assert f"7-day streak ends <t:{world.env.now().timestamp() + 2 * HOUR:.0f}" in reminder.content


async def test_the_zone_is_the_persons_or_else_the_servers_or_else_utc(world):
    await world.slash(world.manager, "settings", timezone="los angeles")
    await world.slash(world.alice, "preferences", timezone="tokyo")
    await world.restart(down_for=7 * HOUR)
    assert await date_of(world, world.bob) == "31 Dec 2025"
    await world.restart(down_for=9 * HOUR)
    dates = [await date_of(world, person) for person in (world.alice, world.bob, world.dana)]
    assert dates == ["2 Jan 2026", "1 Jan 2026", "1 Jan 2026"]


async def test_a_californians_streak_outlasts_four_in_the_afternoon(world):
    await world.slash(world.alice, "preferences", timezone="PST")
    await world.restart(down_for=17 * HOUR)  # 9 am there
    await solve_daily(world, world.alice)
    await world.restart(down_for=DAY + 14 * HOUR)  # 11 pm the next day
    assert "Streak 1" in text(await world.slash(world.alice, "stats"))
    assert "2-day streak" in text(await solve_daily(world, world.alice))


async def test_moving_west_gives_no_second_attempt_and_moving_east_costs_no_streak(world):
    await solve_daily(world, world.alice)
    await world.slash(world.alice, "preferences", timezone="UTC-12")
    assert "1 Jan 2026\n🎉" in text(await world.slash(world.alice, "daily"))

    await world.restart(down_for=DAY + 13 * HOUR)
    await world.slash(world.alice, "preferences", timezone="UTC+14")  # which skips 2 January
    assert "Streak 1" in text(await world.slash(world.alice, "stats"))
    done = text(await solve_daily(world, world.alice))
    assert ("3 Jan 2026" in done, "2-day streak" in done) == (True, True)


async def test_a_zone_is_set_from_the_panel_and_a_wrong_one_changes_nothing(world):
    panel = await world.slash(world.alice, "preferences")
    panel = await world.fill(world.alice, panel, "Change", "kathmandu")
    assert "where it is 05:45" in text(panel)
    assert "don't know" in text(await world.slash(world.alice, "preferences", timezone="Mordor"))
    assert "05:45" in text(await world.slash(world.alice, "preferences"))


async def test_only_whoever_asks_is_reminded_once_and_can_turn_it_off(world):
    for person in (world.alice, world.bob, world.carol):
        await solve_daily(world, person)
    for person in (world.alice, world.carol):
        await world.slash(person, "preferences", reminder=True)
    await world.restart(down_for=DAY)
    await solve_daily(world, world.carol)
    await world.env.advance_time(21 * HOUR - MINUTE)
    inboxes = [person.user.dm_channel for person in (world.alice, world.bob, world.carol)]
    assert not inboxes[0].history()
    await world.env.advance_time(2 * MINUTE)
    await world.restart(down_for=10 * MINUTE)
    assert [len(inbox.history()) for inbox in inboxes] == [1, 0, 0]

    [reminder] = inboxes[0].history()
    assert "Your 1-day streak ends" in reminder.content
    assert "Guess" in buttons(answer(await world.alice.user.click(reminder, label="Today's word")))
    await world.alice.user.click(reminder, label="Turn off reminders")
    await solve_daily(world, world.alice)
    await world.env.advance_time(3 * DAY)
    assert sum("streak ends" in each.content for each in inboxes[0].history()) == 1


@pytest.mark.parametrize(
    ("status", "code", "stays_on"), [(403, 40003, True), (400, 50007, False), (403, 50278, False)]
)
async def test_only_closed_dms_turn_a_reminder_off_and_the_rest_are_tried_again(
    world, status, code, stays_on
):
    await solve_daily(world, world.alice)
    await world.slash(world.alice, "preferences", reminder=True)
    world.env.inject_error("POST", "/channels/*", status=status, code=code, times=2)
    await world.env.advance_time(DAY + 22 * HOUR)
    assert len(world.alice.user.dm_channel.history()) == stays_on
    assert ("true" in str(world.sql("SELECT settings FROM preferences"))) == stays_on
