"""The buttons and the form of a daily number, word or code of colours."""

from typing import Literal

from bot.features.daily.attempts.actions import AttemptAction


class OpenDailyForm(AttemptAction, tag="daily-form"):
    pegs: str = ""


class SubmitDailyGuess(AttemptAction, tag="daily-guessed"):
    pass


class GuessInDaily(AttemptAction, tag="daily-guess"):
    """Says which puzzle a typed guess was meant for."""

    guess: str


class InDaily(AttemptAction, tag="in-daily"):
    step: Literal["ask", "cancel", "give-up"]


class ReviewDaily(AttemptAction, tag="daily-coach"):
    page: int
    is_open: bool


class AboutDaily(AttemptAction, tag="about-daily"):
    pass
