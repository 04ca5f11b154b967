"""The daily's leaderboard."""

import sqlite3
from collections.abc import Mapping
from functools import partial
from sqlite3 import Connection
from typing import Any

from bot.core.i18n import _, decimal, ngettext
from bot.features.daily.attempts import days, leaders, records
from bot.features.daily.attempts.state import BONUS_UNDER, POINTS_FOR_A_DAY, PuzzleKind
from bot.features.daily.attempts.views import outcome
from bot.features.daily.checkers.kind import FIRST_TRY_AS_GUESSES, FURTHER_TRY_AS_GUESSES
from bot.games.seasons import Period
from bot.games.stats import Leader, Leaderboard, Ranking
from engine.errors import N_


def build(kinds: Mapping[str, PuzzleKind[Any]]) -> Leaderboard:
    return Leaderboard("daily", N_("daily"), "`/daily`", partial(_leaders, kinds), _rule)


def _leaders(
    kinds: Mapping[str, PuzzleKind[Any]], db: Connection, ranking: Ranking
) -> list[Leader]:
    guild_id, today, most = ranking.guild_id, ranking.today, ranking.most
    match ranking.period:
        case Period.TODAY:
            return _by_best_solve(
                leaders.todays_solvers(db, guild_id, today, ranking.now), kinds, most
            )
        case Period.MONTH:
            return list(map(_by_points, leaders.of_month(db, guild_id, today, most)))
        case Period.ALL:
            ranked = leaders.of_all_time(db, guild_id, most)
            return [leader for user_id in ranked if (leader := _by_solves(db, user_id, ranking))]


def _rule(period: Period) -> str:
    guessing = _(
        "Each day that you solve earns {points} points, and one more for each guess under "
        "{guesses} in your best puzzle.",
        points=POINTS_FOR_A_DAY,
        guesses=BONUS_UNDER,
    )
    checkers = _(
        "The checkers puzzle counts as {first} guesses, and {further} more for each extra try.",
        first=FIRST_TRY_AS_GUESSES,
        further=FURTHER_TRY_AS_GUESSES,
    )
    return {Period.TODAY: checkers, Period.MONTH: f"{guessing} {checkers}"}.get(period, "")


def _by_best_solve(
    solvers: Mapping[tuple[str, int], list[int]], kinds: Mapping[str, PuzzleKind[Any]], most: int
) -> list[Leader]:
    """Rank people by their best solves. Those with only a lucky one come last, unplaced."""
    ranked = sorted(
        (kinds[mode].is_lucky(solved_in), kinds[mode].as_guesses(solved_in), mode, solved_in)
        for mode, solved_in in solvers
    )
    best: dict[int, Leader] = {}
    for is_lucky, guesses, mode, solved_in in ranked:
        kind, score = kinds[mode], None if is_lucky else guesses
        headline, puzzle = f"**{outcome(kind, solved_in)}**", kind.name()
        for user_id in sorted(solvers[mode, solved_in]):
            if len(best) == most:
                break
            best.setdefault(user_id, Leader(user_id, score, headline, puzzle))
    return list(best.values())


def _by_points(row: sqlite3.Row) -> Leader:
    points = ngettext("{count} point", "{count} points", row["points"])
    detail = ngettext("{count} day", "{count} days", row["days"])
    return Leader(row["user_id"], row["points"], f"**{points}**", detail)


def _by_solves(db: Connection, user_id: int, ranking: Ranking) -> Leader | None:
    zone = days.zone_of(db, user_id, ranking.guild_id)
    if (record := records.record(db, user_id, zone, ranking.now)) is None:
        return None
    streak, mean = records.live_streak(db, record, zone, ranking.now), record.mean_guesses
    if mean:
        detail = _(
            "{mean} guesses each · streak {streak}", mean=decimal(mean), streak=streak.length
        )
    else:
        detail = _("Streak {streak}, best {best}", streak=streak.length, best=streak.best)
    headline = _("**{solved}** solved", solved=record.solved)
    return Leader(user_id, (record.solved, mean), headline, detail)
