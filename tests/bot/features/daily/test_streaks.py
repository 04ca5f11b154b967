"""What keeps a streak, what ends it, and how that is told. The clock starts on 1 January 2026."""

import pytest

from harness.messages import plain, text
from tests.daily import miss, reach_streak, secret, solve_daily, stay_away
from tests.world import DAY, HOUR, MINUTE


async def test_a_streak_grows_by_days_and_the_card_says_when_a_gap_has_ended_it(world):
    for streak in (1, 2, 3):
        assert f"{streak}-day streak" in text(await solve_daily(world, world.alice))
        await stay_away(world, days=1)
    await stay_away(world, days=1)
    assert "Streak 0, best 3" in text(await world.slash(world.alice, "stats"))
    assert "Your 3-day streak has ended" in text(await world.slash(world.alice, "daily"))
    solved = text(await solve_daily(world, world.alice))
    assert ("🔥 1-day streak" in solved, "3-day streak has ended" in solved) == (True, True)
    await stay_away(world, days=1)
    assert "has ended" not in text(await solve_daily(world, world.alice))


async def test_days_when_the_bot_was_down_break_no_streak_and_use_no_free_miss(world):
    await world.slash(world.manager, "settings", daily_channel=world.channel)
    await reach_streak(world, world.alice, 7)
    await world.restart(down_for=5 * DAY)
    await world.env.advance_time(10 * MINUTE)
    post = world.newest
    assert "streak is 1 day" in plain(post)
    assert "Streak 7, best 7 · 1 free miss saved" in text(await world.slash(world.alice, "stats"))
    assert "8-day streak" in text(await solve_daily(world, world.alice))
    assert "streak is 2 days" in plain(next(card for card in world.cards() if card.id == post.id))


@pytest.mark.parametrize(("down_for", "streak"), [(10 * MINUTE, 1), (2 * HOUR, 2)])
async def test_an_evenings_outage_spares_the_day_and_a_restart_does_not(world, down_for, streak):
    await solve_daily(world, world.alice)
    await world.env.advance_time(DAY + 20 * HOUR)
    await world.restart(down_for=down_for)
    await world.env.advance_time(5 * HOUR)
    assert f"🔥 {streak}-day streak" in text(await solve_daily(world, world.alice))


@pytest.mark.parametrize(
    ("length", "missed", "news", "then"),
    [
        (6, 1, "Your 6-day streak has ended", 1),
        (7, 1, "1 free miss kept your streak", 8),
        (7, 2, "Your 7-day streak has ended", 1),
        (14, 2, "2 free misses kept your streak", 15),
        (28, 3, "Your 28-day streak has ended", 1),
    ],
)
async def test_each_week_earns_a_free_miss_and_two_are_saved(world, length, missed, news, then):
    await reach_streak(world, world.alice, length)
    await stay_away(world, days=1 + missed)
    assert news in text(await world.slash(world.alice, "daily", mode="checkers"))
    solved = text(await solve_daily(world, world.alice))
    assert (news in solved, f"🔥 {then}-day streak" in solved) == (True, True)
    assert "saved" not in solved


async def test_finishing_yesterdays_uses_no_free_miss(world):
    await reach_streak(world, world.alice, 7)
    await stay_away(world, days=1)
    await world.slash(world.alice, "daily")
    await world.slash(world.alice, "daily", guess=miss(world, 0))
    await stay_away(world, days=1)
    assert "kept" not in text(await world.slash(world.alice, "daily", mode="words"))
    solved = text(await world.slash(world.alice, "daily", guess=secret(world)))
    assert ("8-day streak" in solved, "1 free miss saved" in solved) == (True, True)


async def test_a_week_a_month_a_hundred_days_and_a_year_are_marked(world):
    marks = {7: "A week", 30: "A month", 100: "A hundred days", 365: "1 year"}
    await world.slash(world.manager, "settings", daily_channel=world.channel)
    assert "in a row" not in text(await reach_streak(world, world.alice, 8))
    for length, mark in marks.items():
        card = await reach_streak(world, world.join(f"day{length}"), length)
        assert f"{mark} in a row!" in text(card)
    for day in range(26, 32):
        world.sql("INSERT INTO solved_days VALUES (?, ?)", world.guild.id, f"2025-12-{day}")
    await world.env.advance_time(DAY + MINUTE)
    post = plain(world.newest)
    assert "streak is 7 days.\n🏅 A week in a row!" in post
    for length, mark in marks.items():
        assert f"{mark} in a row! day{length}\n" in post


async def test_a_day_that_an_outage_excused_stays_so_after_a_change_of_zone(world):
    await world.slash(world.manager, "settings", daily_channel=world.channel)
    await reach_streak(world, world.alice, 3)
    await world.env.advance_time(DAY + 20 * HOUR)
    await world.restart(down_for=3 * HOUR)
    await world.env.advance_time(2 * HOUR)
    assert "🔥 4-day streak" in text(await solve_daily(world, world.alice))
    await world.env.advance_time(DAY)
    await world.slash(world.manager, "settings", timezone="Tokyo")
    assert "🔥 5-day streak" in text(await solve_daily(world, world.alice))
    await world.env.advance_time(DAY)
    assert "streak is 3 days" in plain(world.newest)


async def test_an_outage_from_just_before_midnight_excuses_that_day(world):
    await reach_streak(world, world.alice, 3)
    await world.env.advance_time(2 * DAY - 30 * MINUTE)
    await world.restart(down_for=DAY + HOUR)
    await world.env.advance_time(10 * MINUTE)
    assert "🔥 4-day streak" in text(await solve_daily(world, world.alice))


async def test_after_solving_todays_one_tap_leads_back_to_yesterdays_and_the_streak(world):
    await reach_streak(world, world.alice, 5)
    await stay_away(world, days=1)
    await world.slash(world.alice, "daily")
    await world.slash(world.alice, "daily", guess=miss(world, 0))
    yesterdays = secret(world)
    await stay_away(world, days=1)
    card = await world.press(world.alice, await world.slash(world.alice, "help"), "Daily")
    solved = await world.fill(world.alice, card, "Guess", secret(world))
    assert "has ended" not in text(solved)
    card = await world.press(world.alice, solved, "Finish yesterday's")
    assert "🔥 7-day streak" in text(await world.fill(world.alice, card, "Guess", yesterdays))
