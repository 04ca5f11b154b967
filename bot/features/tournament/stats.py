"""Titles, in `/stats` and on a leaderboard."""

from sqlite3 import Connection

from bot.core.i18n import _, ngettext
from bot.features.tournament.service import TournamentService
from bot.games import results, seasons
from bot.games.seasons import Period
from bot.games.stats import Leader, Ranking, StatsSection, Subject

_KIND = TournamentService.kind


def section(db: Connection, subject: Subject) -> StatsSection | None:
    if (tally := results.tallies(db, subject.user_id).get(_KIND)) is None:
        return None
    played = ngettext("{count} tournament", "{count} tournaments", tally.played)
    return StatsSection([f"**🏆 {_('Tournaments')}**", f"{_titles(tally.won)} · {played}"])


def leaders(db: Connection, ranking: Ranking) -> list[Leader]:
    period = ranking.period.key(ranking.today)
    return [
        Leader(user_id, titles, _titles(titles))
        for user_id, titles in seasons.leaders(db, ranking.guild_id, _KIND, period, ranking.most)
    ]


def rule(_period: Period) -> str:
    return _("Tournaments won in this server, where at least two people played.")


def _titles(count: int) -> str:
    return f"**{ngettext('{count} title', '{count} titles', count)}**"
