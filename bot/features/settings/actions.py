"""The menus of the settings panel."""

from typing import Literal

from bot.ui.custom_id import Action


class ChangeSetting(Action, tag="rule"):
    name: Literal["channels", "mode", "level", "turn_minutes"]
