"""The button that confirms being forgotten."""

from bot.ui.actions import Action


class Forget(Action, tag="forget"):
    pass
