"""Somewhere to put a card: the answer to an interaction, or simply a channel."""

import asyncio
import logging
from abc import ABC, abstractmethod
from contextlib import suppress

import discord
from discord import InteractionType

from bot.delivery import payloads
from bot.sessions.base import Request
from bot.views.cards import Card, Form

log = logging.getLogger(__name__)


class Reply(ABC):
    message_id: int | None
    """The message in hand: the last one sent, or before that the one whose button was pressed."""
    may_attach: bool

    @abstractmethod
    async def send(self, card: Card, *, private: bool = False) -> int:
        """Post a new message, and return its id."""

    @abstractmethod
    async def edit(self, card: Card) -> int:
        """Replace the message in hand, and return its id. With none in hand, post one."""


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
        message = await self._channel.send(view=payloads.view(card), files=payloads.files(card))
        self.message_id = message.id
        return message.id

    async def edit(self, card: Card) -> int:
        if self.message_id is not None:
            with suppress(discord.NotFound):
                await self._overwrite(self.message_id, card)
                return self.message_id
        return await self.send(card)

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
        message = self._channel.get_partial_message(message_id)
        await message.edit(
            view=payloads.view(card),
            attachments=payloads.files(card),
            # Here alone, discord.py does not apply the client's default.
            allowed_mentions=discord.AllowedMentions.none(),
        )


class InteractionReply(Reply):
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        assert interaction.channel_id is not None
        self.request = Request(
            user_id=interaction.user.id,
            channel_id=interaction.channel_id,
            guild_id=interaction.guild_id,
            is_moderator=interaction.permissions.manage_messages,
        )
        self.may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        is_press = interaction.type is InteractionType.component
        self.message_id = interaction.message.id if is_press and interaction.message else None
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
            await self.interaction.response.send_modal(payloads.modal(form))

    async def send(self, card: Card, *, private: bool = False) -> int:
        async with self._turn:
            self.message_id = await self._send(card, private)
            return self.message_id

    async def edit(self, card: Card) -> int:
        if self.message_id is None:
            return await self.send(card)
        view, files = payloads.view(card), payloads.files(card)
        async with self._turn:
            if not self.interaction.response.is_done():
                await self.interaction.response.edit_message(view=view, attachments=files)
            elif self._holds_followup:
                followups = self.interaction.followup
                await followups.edit_message(self.message_id, view=view, attachments=files)
            else:
                await self.interaction.edit_original_response(view=view, attachments=files)
        return self.message_id

    async def _send(self, card: Card, private: bool) -> int:
        interaction = self.interaction
        view, files = payloads.view(card), payloads.files(card)
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(
                view=view, files=files, ephemeral=private
            )
            assert sent.message_id is not None
            return sent.message_id

        if self._placeholder_is_private == private:
            original = await interaction.edit_original_response(view=view, attachments=files)
            self._placeholder_is_private = None
            return original.id
        if self._placeholder_is_private is not None:
            # The next message would take the placeholder's privacy, which cannot be changed.
            await interaction.delete_original_response()
            self._placeholder_is_private = None
        followup = await interaction.followup.send(
            view=view, files=files, ephemeral=private, wait=True
        )
        self._holds_followup = True
        return followup.id
