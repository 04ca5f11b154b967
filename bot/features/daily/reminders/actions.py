"""The reminder's own button."""

from bot.ui.actions import Action


class StopReminders(Action, tag="unremind"):
    pass
