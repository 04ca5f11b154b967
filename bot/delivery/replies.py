"""Somewhere to put a card: the answer to an interaction, or simply a channel."""

import asyncio
import logging
from abc import ABC, abstractmethod

import discord

from bot.delivery import payloads
from bot.sessions.request import Request
from bot.views.cards import Card, Form
from engine.errors import Refusal

log = logging.getLogger(__name__)

_BEYOND_EDITING = {10008, 30046, 50083}
"""Discord's codes for a message that is deleted, old and often edited, or in an archived thread."""


class Reply(ABC):
    message_id: int | None
    """The message in hand: the last one sent, or before that the one whose button was pressed."""
    may_attach: bool
    _holds_private = False

    @abstractmethod
    async def send(self, card: Card, *, private: bool = False) -> int:
        """Post a new message, and return its id."""

    async def edit(self, card: Card) -> int:
        """Replace the message in hand, and return its id. Where there is none to edit, post one."""
        if self.message_id is not None:
            try:
                await self._overwrite(self.message_id, card)
            except discord.HTTPException as error:
                if error.code not in _BEYOND_EDITING:
                    raise
            else:
                return self.message_id
        return await self.send(card, private=self._holds_private)

    def check_may_attach(self, what: str) -> None:
        if not self.may_attach:
            raise Refusal(f"{what} is a file, and I am not allowed to attach files here.")

    @abstractmethod
    async def _overwrite(self, message_id: int, card: Card) -> None: ...


class ChannelReply(Reply):
    """Speaks with the bot's own permissions. Nothing here is private, unless it is a DM."""

    def __init__(
        self, client: discord.Client, channel_id: int, message_id: int | None = None
    ) -> None:
        self._channel = client.get_partial_messageable(channel_id)
        self.message_id = message_id
        cached = client.get_channel(channel_id)
        self.may_attach = (
            cached.permissions_for(cached.guild.me).attach_files
            if isinstance(cached, discord.abc.GuildChannel | discord.Thread)
            else True
        )

    async def send(self, card: Card, *, private: bool = False) -> int:  # noqa: ARG002
        message = await self._channel.send(**payloads.new_message(card))
        self.message_id = int(message.id)
        return self.message_id

    async def retire(self, message_id: int, remnant: Card | None = None) -> None:
        """Shrink or delete a message that is out of date. Failing only leaves some clutter."""
        try:
            if remnant:
                await self._overwrite(message_id, remnant)
            else:
                await self._channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            log.debug("Could not retire message %d: %s", message_id, error)

    async def _overwrite(self, message_id: int, card: Card) -> None:
        await self._channel.get_partial_message(message_id).edit(**payloads.edit(card))


class InteractionReply(Reply):
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.request = request_of(interaction)
        self.may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.message_id = interaction.message.id if interaction.message else None
        self._holds_private = interaction.message is None or interaction.message.flags.ephemeral
        self._holds_followup = False
        self._placeholder_is_private: bool | None = None
        """Set while Discord shows "thinking…" in place of the first message."""
        self._turn = asyncio.Lock()

    async def defer(self, *, private: bool) -> None:
        """Acknowledge, unless that has been done, and so gain fifteen minutes."""
        async with self._turn:
            if self.interaction.response.is_done():
                return
            if self.message_id is None:
                await self.interaction.response.defer(thinking=True, ephemeral=private)
                self._placeholder_is_private = private
            else:
                await self.interaction.response.defer()

    async def ask(self, form: Form) -> None:
        async with self._turn:
            if self.interaction.response.is_done():  # a form can only be the first answer
                raise Refusal("I was too slow to open the form. Please press the button again.")
            await self.interaction.response.send_modal(payloads.modal(form))

    async def send(self, card: Card, *, private: bool = False) -> int:
        async with self._turn:
            self.message_id = await self._send(card, private)
            self._holds_private = private
            return self.message_id

    async def _overwrite(self, message_id: int, card: Card) -> None:
        interaction = self.interaction
        async with self._turn:
            if not interaction.response.is_done():
                await interaction.response.edit_message(**payloads.edit(card))
            elif self._holds_followup:
                await interaction.followup.edit_message(message_id, **payloads.edit(card))
            else:
                await interaction.edit_original_response(**payloads.edit(card))

    async def _send(self, card: Card, private: bool) -> int:
        interaction = self.interaction
        if not interaction.response.is_done():
            message = payloads.new_message(card)
            sent = await interaction.response.send_message(**message, ephemeral=private)
            assert sent.message_id is not None
            return sent.message_id

        placeholder, self._placeholder_is_private = self._placeholder_is_private, None
        if placeholder == private and not card.pings:
            return (await interaction.edit_original_response(**payloads.edit(card))).id
        if placeholder is not None:
            # The next message would take its place: with its privacy, and as an edit, with no ping.
            await interaction.delete_original_response()
        message = payloads.new_message(card)
        followup = await interaction.followup.send(**message, ephemeral=private, wait=True)
        self._holds_followup = True
        return followup.id


def request_of(interaction: discord.Interaction) -> Request:
    assert interaction.channel_id is not None
    guild_id = interaction.guild_id
    is_strange_server = guild_id is not None and interaction.client.get_guild(guild_id) is None
    return Request(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        guild_id=guild_id,
        parent_id=getattr(interaction.channel, "parent_id", None),
        is_moderator=interaction.permissions.manage_messages,
        is_manager=interaction.permissions.manage_guild,
        answers_only=is_strange_server or interaction.context.private_channel,
    )
