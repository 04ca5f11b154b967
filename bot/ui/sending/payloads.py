"""Converts cards and forms to discord.py's views and modals, and links command names in them.

Each view is stopped before it is sent. discord.py then keeps nothing in memory, and every press
reaches the router, however old its message is.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.ui.cards import Button, Card, Form, Message
from bot.ui.client import Client
from bot.ui.sending.http import with_timeout

_QUOTED = re.compile(r"`/([a-z]+)( [a-z]+\b(?!:))?([^`]*)`")


def command_ids(registered: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """Map each command's full name to its id. A subcommand uses its group's id."""
    ids: dict[str, str] = {}
    for command in registered:
        subcommands = [
            f"{command['name']} {option['name']}"
            for option in command.get("options", [])
            if option["type"] == discord.AppCommandOptionType.subcommand.value
        ]
        ids |= dict.fromkeys(subcommands or [command["name"]], command["id"])
    return ids


def _link_commands(ids: Mapping[str, str], text: str) -> str:
    def link(quoted: re.Match[str]) -> str:
        first, second, rest = quoted.groups("")
        name, rest = (first + second, rest) if first + second in ids else (first, second + rest)
        if name not in ids:
            return quoted[0]
        return f"</{name}:{ids[name]}>" + (f" `{rest.strip()}`" if rest else "")

    return _QUOTED.sub(link, text)


T = TypeVar("T")


async def send_with(
    client: Client, send: Callable[..., Awaitable[T]], message: Message, **options: object
) -> T:
    """Send a message through any of discord.py's send methods."""
    mentions = discord.AllowedMentions.none()
    if isinstance(message, Card):
        options |= {"view": _view(client, message), "files": _files(message)}
    else:
        mentions.users = list(map(discord.Object, message.notifies)) or False
        options["content"] = message.text
        if message.buttons:
            options["view"] = _row(message.buttons)
    return await with_timeout(send(allowed_mentions=mentions, **options), _upload_size(message))


async def edit_with(client: Client, edit: Callable[..., Awaitable[T]], card: Card) -> T:
    """Replace a message through any of discord.py's edit methods."""
    # An edit keeps old files and parses mentions, unless it is told otherwise.
    mentions = discord.AllowedMentions.none()
    request = edit(view=_view(client, card), attachments=_files(card), allowed_mentions=mentions)
    return await with_timeout(request, _upload_size(card))


def modal(form: Form, nonce: int) -> ui.Modal:
    dialog = ui.Modal(title=form.title, custom_id=form.action.unique_id(nonce))
    if form.context:
        dialog.add_item(ui.TextDisplay(form.context))
    for label, placeholder, name, value in form.fields:
        line: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=name,
            placeholder=placeholder or None,
            default=value or None,
            required=value is None,
            max_length=100,
        )
        dialog.add_item(ui.Label(text=label, component=line))
    dialog.stop()
    return dialog


def _view(client: Client, card: Card) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    for item in card.items:
        layout.add_item(item)
    for part in layout.walk_children():
        if isinstance(part, ui.TextDisplay):
            part.content = _link_commands(client.command_ids, part.content)
    layout.stop()
    return layout


def _row(buttons: Sequence[Button]) -> ui.View:
    row = ui.View(timeout=None)
    for button in buttons:
        row.add_item(button)
    row.stop()
    return row


def _upload_size(message: Message) -> int:
    return sum(len(upload.data) for upload in message.uploads) if isinstance(message, Card) else 0


def _files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(upload.data), upload.name) for upload in card.uploads]
