"""The list's buttons."""

from bot.ui.actions import Action


class PageGames(Action, tag="games"):
    page: int
