"""A leaderboard's buttons."""

from bot.games.seasons import Period
from bot.ui.actions import Action


class PageLeaderboard(Action, tag="leaders"):
    game: str
    page: int
    period: Period


class PickPeriod(Action, tag="period"):
    game: str
    period: Period
