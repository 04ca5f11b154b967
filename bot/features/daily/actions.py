"""The daily puzzle's buttons and forms."""

from datetime import date
from typing import Literal

from bot.ui.custom_id import Action
from engine.bulls.codes import Mode


class InDaily(Action, tag="daily"):
    day: date
    mode: Mode
    step: Literal["show", "guess", "guessed", "share", "copy", "quit", "back", "gave up"]


class ReviewDaily(Action, tag="daily-review"):
    day: date
    mode: Mode
    page: int
    is_open: bool


class DirectGuess(Action, tag="direct"):
    """Says where a `/guess` that fits an open daily was meant to go."""

    day: date
    guess: str
    is_for_daily: bool


class FromPost(Action, tag="post"):
    """Opens the person's own puzzle of today. Its day tells one post from another."""

    day: date
    mode: Mode


class StopReminders(Action, tag="unremind"):
    pass
