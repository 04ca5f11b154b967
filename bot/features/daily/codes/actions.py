"""The buttons and the form of a daily number, word or code of colours."""

from typing import Literal

from bot.features.daily.attempts.actions import DailyAction


class OpenDailyForm(DailyAction, tag="daily-form"):
    pegs: str = ""


class SubmitDailyGuess(DailyAction, tag="daily-guessed"):
    pass


class GuessInDaily(DailyAction, tag="daily-guess"):
    """Says that a `/guess` which fits an open daily was meant for it."""

    guess: str


class InDaily(DailyAction, tag="in-daily"):
    step: Literal["copy", "ask", "cancel", "give-up"]


class ReviewDaily(DailyAction, tag="daily-coach"):
    page: int
    is_open: bool
