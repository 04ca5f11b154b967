"""The controls of the settings and preferences panels."""

from typing import Literal, TypeAlias

from bot.ui.custom_id import Action

Page: TypeAlias = Literal["games", "checkers", "daily"]


class ChangeSetting(Action, tag="rule"):
    name: Literal[
        "channels",
        "mode",
        "level",
        "turn_minutes",
        "language",
        "daily_channel",
        "daily_hour",
        "corners",
        "jumps",
        "marbles",
        "finish",
    ]


class OpenSettings(Action, tag="settings"):
    page: Page


class ChangePreference(Action, tag="prefer"):
    name: Literal["language", "reminder"]


class ChangeZone(Action, tag="zone"):
    is_servers: bool
    is_typed: bool = False
