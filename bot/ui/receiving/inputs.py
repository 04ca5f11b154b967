"""Helpers for slash command options, menus and forms."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.core.request import Person
from bot.ui.sending.replies import InteractionReply
from engine.errors import N_, Refusal

FreeText: TypeAlias = app_commands.Range[str, 1, 200]
MAX_SUGGESTIONS = 25
OPEN = N_("Let anyone accept the challenge")
CLOCK = N_("The time for each turn")


def choices(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """Make an option's choices from a mapping of each value to its untranslated name."""
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def number_choices(names: Mapping[int, str]) -> list[app_commands.Choice[int]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


def rival(reply: InteractionReply, opponent: discord.User | None) -> Person | None:
    """Return the person named as an opponent. Naming this bot is the same as naming nobody."""
    if opponent is None or opponent == reply.interaction.client.user:
        return None
    if opponent.bot:
        raise Refusal("Other bots can't play. Pick a person.")
    return Person(opponent.id, opponent.display_name)


def form_text(reply: InteractionReply, name: str = "text") -> str:
    """Return what was typed into one of a form's fields."""
    return "".join(_typed(reply.interaction.data, name))


def menu_values(reply: InteractionReply) -> list[str]:
    data: Any = reply.interaction.data
    return list(data["values"])


def _typed(component: Any, name: str) -> Iterator[str]:  # noqa: ANN401
    if component.get("custom_id") == name:
        yield component.get("value") or ""
    for child in filter(None, [component.get("component"), *component.get("components", [])]):
        yield from _typed(child, name)
