"""Cards and forms as the objects that discord.py sends.

Each is stopped before it goes out. discord.py then keeps nothing in memory, and every press
reaches the router, whatever the age of its message.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.cards import Button, Card, Form, Message, PlainText
from bot.ui.command_links import linked


def new_message(client: discord.Client, message: Message) -> dict[str, Any]:
    mentions = discord.AllowedMentions.none()
    if isinstance(message, PlainText):
        mentions.users = list(map(discord.Object, message.notifies)) or False
        buttons = {"view": _row(message.buttons)} if message.buttons else {}
        return {"content": message.text, "allowed_mentions": mentions, **buttons}
    return {"view": _view(client, message), "files": _files(message), "allowed_mentions": mentions}


def edit(client: discord.Client, card: Card) -> dict[str, Any]:
    """An edit keeps old files and parses mentions, unless it is told otherwise."""
    mentions = discord.AllowedMentions.none()
    return {"view": _view(client, card), "attachments": _files(card), "allowed_mentions": mentions}


def modal(form: Form, nonce: int) -> ui.Modal:
    dialog = ui.Modal(title=form.title, custom_id=form.action.unique_id(nonce))
    line: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", placeholder=form.placeholder, max_length=100
    )
    if form.context:
        dialog.add_item(ui.TextDisplay(form.context))
    dialog.add_item(ui.Label(text=form.label, component=line))
    dialog.stop()
    return dialog


def _view(client: discord.Client, card: Card) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    for item in card.items:
        layout.add_item(item)
    for part in layout.walk_children():
        if isinstance(part, ui.TextDisplay):
            part.content = linked(client, part.content)
    layout.stop()
    return layout


def _row(buttons: Sequence[Button]) -> ui.View:
    row = ui.View(timeout=None)
    for button in buttons:
        row.add_item(button)
    row.stop()
    return row


def _files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(upload.data), upload.name) for upload in card.uploads]
