"""A leaderboard's buttons."""

from bot.features.stats.service import Ranking
from bot.ui.custom_id import Action


class PageLeaderboard(Action, tag="leaders"):
    ranking: Ranking
    page: int
