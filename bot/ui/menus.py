"""Menus that show which of their choices is in force."""

from collections.abc import Mapping
from typing import Any

from discord import SelectOption

from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Item


def choice_menu(action: Action, labels: Mapping[Any, str], chosen: object) -> Item:
    options = [
        SelectOption(label=label[0].upper() + label[1:], value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    return cards.menu(action, options)
