"""A leaderboard's buttons."""

from bot.features.stats.service import Ranking
from bot.games.seasons import Period
from bot.ui.custom_id import Action


class PageLeaderboard(Action, tag="leaders"):
    ranking: Ranking
    page: int
    period: Period = Period.ALL


class PickPeriod(Action, tag="period"):
    ranking: Ranking
    period: Period
