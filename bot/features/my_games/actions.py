"""The list's buttons."""

from bot.ui.custom_id import Action


class PageGames(Action, tag="games"):
    page: int
