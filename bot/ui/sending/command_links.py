"""Turns a command that a sentence quotes, such as `/guess 1234`, into one that can be tapped."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import discord

_QUOTED = re.compile(r"`/([a-z]+)( [a-z]+\b(?!:))?([^`]*)`")

_ids: WeakKeyDictionary[discord.Client, dict[str, str]] = WeakKeyDictionary()


def remember(client: discord.Client, registered: Iterable[Mapping[str, Any]]) -> None:
    """Take note of the ids that Discord gave the commands. A subcommand has its group's."""
    ids = _ids[client] = {}
    for command in registered:
        subcommands = [
            f"{command['name']} {option['name']}"
            for option in command.get("options", [])
            if option["type"] == discord.AppCommandOptionType.subcommand.value
        ]
        ids |= dict.fromkeys(subcommands or [command["name"]], command["id"])


def linked(client: discord.Client, text: str) -> str:
    ids = _ids.get(client, {})

    def link(quoted: re.Match[str]) -> str:
        first, second, rest = quoted.groups("")
        name, rest = (first + second, rest) if first + second in ids else (first, second + rest)
        if name not in ids:
            return quoted[0]
        return f"</{name}:{ids[name]}>" + (f" `{rest.strip()}`" if rest else "")

    return _QUOTED.sub(link, text)
