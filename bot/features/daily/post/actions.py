"""The buttons that lead to the whole table of a day's results."""

from datetime import date

from bot.ui.actions import Action


class AllResults(Action, tag="all-results"):
    day: date
    """The post's."""


class PageResults(Action, tag="results-page"):
    post_day: date
    day: date
    """The post's day, or the one before."""
    page: int


class PickResultsDay(Action, tag="results-day"):
    post_day: date
    day: date
