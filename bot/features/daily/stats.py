"""The daily's section of `/stats`, and its leaderboard."""

import sqlite3
from sqlite3 import Connection

from bot.core.i18n import _, decimal, ngettext
from bot.features.bulls.views.clues import guesses
from bot.features.daily.attempts import days, records, store
from bot.features.daily.checkers.kind import FIRST_TRY_AS_GUESSES, FURTHER_TRY_AS_GUESSES
from bot.games.seasons import Period
from bot.games.stats import Leader, Ranking, StatsSection, Subject
from bot.ui.cards import small


def section(db: Connection, subject: Subject) -> StatsSection | None:
    title, zone = f"**📅 {_('Daily')}**", days.zone_of(db, subject.user_id, subject.guild_id)
    unsolved = store.count_unsolved(db, subject.user_id)
    given_up = [_("{count} unsolved", count=unsolved)] if unsolved else []
    if (record := records.record(db, subject.user_id, zone, subject.now)) is None:
        return StatsSection([title, *given_up]) if given_up else None
    if mean := record.mean_guesses:
        solved = _("{solved} solved, {mean} guesses each", solved=record.solved, mean=decimal(mean))
    else:
        solved = _("**{solved}** solved", solved=record.solved)
    live = record.live_streak(zone, subject.now)
    streak = _("Streak {streak}, best {best}", streak=live, best=record.best_streak)
    return StatsSection([title, " · ".join([solved, *given_up]), small(streak)])


def leaders(db: Connection, ranking: Ranking) -> list[Leader]:
    guild_id, today, most = ranking.guild_id, ranking.today, ranking.most
    match ranking.period:
        case Period.TODAY:
            return [
                Leader(row["user_id"], row["fewest"], f"**{guesses(row['fewest'])}**")
                for row in records.day_leaders(db, guild_id, today, most)
            ]
        case Period.MONTH:
            return list(map(_by_points, records.month_leaders(db, guild_id, today, most)))
        case Period.ALL:
            ranked = records.leaders(db, guild_id, most)
            return [leader for user_id in ranked if (leader := _by_solves(db, user_id, ranking))]


def rule(period: Period) -> str:
    if period is not Period.MONTH:
        return ""
    guessing = _(
        "Each day that you solve earns {points} points, and one more for each guess under "
        "{guesses} in your best puzzle.",
        points=records.POINTS_FOR_A_DAY,
        guesses=records.BONUS_UNDER,
    )
    checkers = _(
        "The checkers puzzle counts as {first} guesses, and {further} more for each extra try.",
        first=FIRST_TRY_AS_GUESSES,
        further=FURTHER_TRY_AS_GUESSES,
    )
    return f"{guessing} {checkers}"


def _by_points(row: sqlite3.Row) -> Leader:
    points = ngettext("{count} point", "{count} points", row["points"])
    detail = ngettext("{count} day", "{count} days", row["days"])
    return Leader(row["user_id"], row["points"], f"**{points}**", detail)


def _by_solves(db: Connection, user_id: int, ranking: Ranking) -> Leader | None:
    zone = days.zone_of(db, user_id, ranking.guild_id)
    if (record := records.record(db, user_id, zone, ranking.now)) is None:
        return None
    streak, mean = record.live_streak(zone, ranking.now), record.mean_guesses
    if mean:
        detail = _("{mean} guesses each · streak {streak}", mean=decimal(mean), streak=streak)
    else:
        detail = _("Streak {streak}, best {best}", streak=streak, best=record.best_streak)
    headline = _("**{solved}** solved", solved=record.solved)
    return Leader(user_id, (record.solved, mean), headline, detail)
