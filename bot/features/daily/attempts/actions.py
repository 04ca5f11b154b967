"""The buttons that every kind of daily puzzle has."""

from datetime import date

from bot.ui.actions import Action


class OpenTodays(Action, tag="today"):
    """Opens the person's own puzzle, by their day and language."""

    day: date
    """It only tells one daily post from another."""
    mode: str


class DailyAction(Action):
    """The base of each action that names one day's puzzle of one kind."""

    day: date
    mode: str


class TryDaily(DailyAction, tag="daily-try"):
    pass


class ShareDaily(DailyAction, tag="daily-share"):
    pass


class CopyDaily(DailyAction, tag="daily-copy"):
    pass


class PractiseDaily(DailyAction, tag="daily-practise"):
    pass


class AttemptAction(DailyAction):
    """The base of each action within an attempt. Its fields are a `Daily`'s `address`."""

    is_practice: bool
