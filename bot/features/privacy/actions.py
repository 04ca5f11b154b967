"""The button that confirms being forgotten."""

from bot.ui.custom_id import Action


class Forget(Action, tag="forget"):
    pass
