"""Builds tournaments, with their entries in `/help`, `/stats` and `/leaderboard`."""

from functools import partial
from sqlite3 import Connection

from bot.core.i18n import _, ngettext
from bot.core.service import Job
from bot.features.tournament.cog import TournamentCog, new_draft
from bot.features.tournament.runner import TournamentRunner
from bot.features.tournament.runner_service import RunnerService
from bot.features.tournament.service import TournamentService
from bot.features.tournament.views import TournamentView
from bot.games import stats
from bot.games.stats import Leader, Leaderboard, Period, Ranking, StatsSection, Subject
from bot.games.store import last_ended_at
from bot.ui.context import Context
from bot.ui.feature import Feature, GameKind, Help, HelpEntry
from engine.errors import N_

GAMES = [GameKind(TournamentService, TournamentView)]
_KIND = TournamentService.kind


def build(context: Context) -> Feature:
    steps = RunnerService(context.resources, context.games)
    sentence = N_("Play several rounds of races, duels or checkers to find a champion.")
    played_at = partial(last_ended_at, _KIND)
    board = Leaderboard(
        "tournaments", N_("tournaments"), "`/tournament`", _leaders, _rule, played_at
    )
    return Feature(
        cogs=[TournamentCog(context, context.games.service(TournamentService))],
        jobs=[Job(steps.steps_due, TournamentRunner(context, steps).take_step)],
        help=[Help(with_friends=[HelpEntry("🏆", sentence, N_("Tournament"), new_draft)])],
        stats=[_stats_section],
        leaderboards=[board],
    )


def _stats_section(db: Connection, subject: Subject) -> StatsSection | None:
    if (tally := stats.load_tallies(db, subject.user_id).get(_KIND)) is None:
        return None
    played = ngettext("{count} tournament", "{count} tournaments", tally.played)
    return StatsSection([f"**🏆 {_('Tournaments')}**", f"{_titles(tally.won)} · {played}"])


def _leaders(db: Connection, ranking: Ranking) -> list[Leader]:
    period = ranking.period.key(ranking.today)
    rows = stats.leaders_by_wins(db, ranking.guild_id, _KIND, period, ranking.most)
    return [Leader(user_id, titles, _titles(titles)) for user_id, titles in rows]


def _rule(_period: Period) -> str:
    return _("Tournaments won in this server, where at least two people played.")


def _titles(count: int) -> str:
    return f"**{ngettext('{count} title', '{count} titles', count)}**"
