"""The controls of the settings and preferences panels."""

from typing import Literal

from bot.ui.actions import Action


class ChangeSetting(Action, tag="rule"):
    name: str


class ChangePreference(Action, tag="prefer"):
    name: Literal["language", "reminder", "board", "shortcuts"]


class ChangeZone(Action, tag="zone"):
    is_servers: bool
    is_typed: bool = False


class PickZone(Action, tag="pick-zone"):
    """One of the zones that a name could mean."""

    is_servers: bool
    zone: str
