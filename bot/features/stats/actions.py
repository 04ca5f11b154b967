"""A leaderboard's buttons. They carry its language, which is not that of whoever presses them."""

from bot.games.seasons import Period
from bot.ui.actions import Action


class PageLeaderboard(Action, tag="leaders"):
    game: str
    page: int
    period: Period
    language: str


class PickPeriod(Action, tag="period"):
    game: str
    period: Period
    language: str
