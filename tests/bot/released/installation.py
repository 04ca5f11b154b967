"""A server as an earlier release left it: the database, the people, and the cards in Discord.

The real bot wrote each database on the simulator: schema 3 at 7814cf5 (its ids were then moved up
by 1,000, clear of the simulator's own), and schema 8 at e8144c2. The JSON file beside each has the
ids of its people and channels, and its cards' controls. A card with an id showed a running game,
or was the daily post.
"""

import json
import shutil
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import discord
from discord import ui

from harness.messages import text
from tests.world import MINUTE, answer

FOLDER = Path(__file__).parent
UNKNOWN_BUTTON = "don't know that button"


class Installation:
    """Puts its own server and people in the world's place, under the ids that were stored."""

    def __init__(self, world, schema):
        self.world = world
        self.file = FOLDER / f"schema_{schema}.sqlite3"
        self._record = json.loads(self.file.with_suffix(".json").read_text(encoding="utf-8"))
        self.cards = self._record["cards"]
        self._rooms = {}

    async def upgrade(self):
        """Start today's bot on it, a minute after the old one stopped."""
        world = self.world
        await world.env.bot.close()
        self._make_server()
        for card in self.cards.values():
            if "id" in card:
                with self._next_id(card["id"]):
                    self.post(card)
        shutil.copy(self.file, world.folder / "bullhop.db")
        stopped_at = datetime.fromisoformat(self._record["stopped_at"])
        await world.restart(down_for=(stopped_at - world.env.now()).total_seconds() + MINUTE)

    def go_to(self, room):
        self.world.channel = self._rooms[room]

    def post(self, card):
        """Put a message with an old card's controls, and no words, in its room."""
        backend = self.world.env.backend
        message = backend.create_message(
            self._rooms[card["room"]].id,
            backend.bot_user.id,
            components=_controls(card),
            flags=discord.MessageFlags(components_v2=True).value,
            broadcast=False,
        )
        return self._find(card["room"], message.id)

    def undo_redraw(self, name):
        """Put an old card back as it was, as if the bot had not yet got round to it."""
        card = self.cards[name]
        stored = self.world.env.backend.get_message(self._rooms[card["room"]].id, card["id"])
        stored.components = _controls(card)

    def message(self, name):
        """An old card, as it now stands."""
        return self._find(self.cards[name]["room"], self.cards[name]["id"])

    async def press(self, person, name, label):
        """Press an old card's button, and again if that only brought the card up to date."""
        self.go_to(self.cards[name]["room"])
        reply = answer(await person.click(self.message(name), label=label))
        if UNKNOWN_BUTTON in text(reply):
            reply = answer(await person.click(self.message(name), label=label))
        return reply

    def _find(self, room, message_id):
        [message] = (each for each in self._rooms[room].history() if each.id == message_id)
        return message

    def _make_server(self):
        world = self.world
        world.guild = world.env.create_guild("Old", id=self._record["server"])
        role = world.guild.create_role("boss", permissions=discord.Permissions(manage_guild=True))
        for name, user_id in self._record["people"].items():
            with self._next_id(user_id):
                person = world.env.create_user(name)
            if name == "dana":
                with self._next_id(self._record["dm"]):
                    assert person.dm_channel
            else:
                person = world.guild.add_member(person, roles=[role] if name == "manager" else [])
            setattr(world, name, person)
        world.moderator = world.guild.add_member(world.moderator.user)
        for name, channel_id in self._record["rooms"].items():
            with self._next_id(channel_id):
                world.channel = self._rooms[name] = world.guild.create_text_channel(name)

    def _next_id(self, snowflake):
        return patch.object(self.world.env.backend, "snowflake", return_value=snowflake)


def _controls(card):
    buttons = [ui.Button(label=label, custom_id=id_) for label, id_ in card["buttons"].items()]
    rows = [ui.ActionRow(*buttons[first : first + 5]) for first in range(0, len(buttons), 5)]
    for custom_id, value in card.get("menus", {}).items():
        menu = ui.Select(custom_id=custom_id, options=[discord.SelectOption(label=value)])
        rows.append(ui.ActionRow(menu))
    return [row.to_component_dict() for row in rows]
