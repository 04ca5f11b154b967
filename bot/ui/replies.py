"""Somewhere to put a card: the answer to an interaction, or simply a channel."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import discord

from bot.core.i18n import _, language_of
from bot.core.request import Request
from bot.ui import cards, payloads, permissions
from bot.ui.cards import Card, Form, Message
from bot.ui.incidents import UNDELIVERED
from engine.errors import Refusal

log = logging.getLogger(__name__)

_BEYOND_EDITING = {10008, 30046, 50083}
"""Discord's codes for a message that is deleted, old and often edited, or in an archived thread."""

Editor: TypeAlias = Callable[[Card], Awaitable[object]]
"""Replaces one message."""


class Reply(ABC):
    message_id: int | None
    """The message in hand: the last one sent, or before that the one whose button was pressed."""
    may_attach: bool
    may_post: bool
    """Whether the bot could send a message here that answers nobody."""
    _holds_private = False
    _has_announced_delay = False

    @abstractmethod
    async def send(self, message: Message, *, private: bool = False) -> int:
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

    def check_may_attach(self) -> None:
        if not self.may_attach:
            raise Refusal("That comes as a file, and I am not allowed to attach files here.")

    async def announce_delay(self) -> None:
        """Say, once, that the answer must wait for a kernel. The message in hand stays so."""
        if not self._has_announced_delay:
            self._has_announced_delay = True
            with suppress(*UNDELIVERED):
                await self._say_aside(compiling())

    @abstractmethod
    async def _say_aside(self, card: Card) -> None: ...

    @abstractmethod
    async def _overwrite(self, message_id: int, card: Card) -> None: ...


class ChannelReply(Reply):
    """Speaks with the bot's own permissions. Nothing here is private, unless it is a DM."""

    def __init__(
        self,
        client: discord.Client,
        guild_id: int | None,
        channel_id: int,
        message_id: int | None = None,
        *,
        may_post: bool = True,
    ) -> None:
        """`may_post` is the last that was known, for a channel that is not in the cache."""
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self.message_id = message_id
        self.may_attach = True
        self.may_post = self.may_edit = may_post
        if cached := permissions.cached_channel(client, guild_id, channel_id):
            allowed = cached.permissions_for(cached.guild.me)
            self.may_attach, self.may_edit = allowed.attach_files, allowed.view_channel
            self.may_post = not permissions.missing_to_post(allowed, cached).value

    async def send(
        self,
        message: Message,
        *,
        private: bool = False,  # noqa: ARG002
        nonce: str | None = None,
    ) -> int:
        """For a few minutes, Discord takes the same `nonce` to be the same message."""
        payload = payloads.new_message(self._client, message)
        payload["nonce"] = nonce
        sent = await self._channel.send(**payload)
        self.message_id = int(sent.id)
        return self.message_id

    def editor(self, message_id: int) -> Editor:
        return partial(self._overwrite, message_id)

    async def _say_aside(self, card: Card) -> None:
        await self._channel.send(**payloads.new_message(self._client, card))

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()

    async def _overwrite(self, message_id: int, card: Card) -> None:
        await self._channel.get_partial_message(message_id).edit(
            **payloads.edit(self._client, card)
        )


class InteractionReply(Reply):
    """Discord shows each message after the first under that first one, or under the one pressed.

    Where that is deleted or private, others read "Original message was deleted". So nothing that
    can be replied to is ever deleted, and what is public goes by the channel if it must.
    """

    def __init__(self, interaction: discord.Interaction, *, private: bool = False) -> None:
        self.interaction = interaction
        self._client = interaction.client
        self.request = request_of(interaction)
        self.language = language_of(interaction.extras.get("language") or interaction.locale.value)
        self.defers_privately = private
        self.may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.may_post = _may_post(interaction, self.request)
        self.message_id = interaction.message.id if interaction.message else None
        self._holds_private = interaction.message is None or interaction.message.flags.ephemeral
        self._is_under_private = interaction.message is not None and self._holds_private
        self._editor: Editor | None = None
        """For the message in hand, unless that is the first answer or the one pressed."""
        self._placeholder_is_private: bool | None = None
        """Set while Discord shows "thinking…" in place of the first message."""
        self._turn = asyncio.Lock()

    @property
    def editor(self) -> Editor:
        """A way to edit the message in hand for fifteen minutes, with no permission at all."""
        interaction = self.interaction
        return self._editor or (
            lambda card: interaction.edit_original_response(**payloads.edit(self._client, card))
        )

    async def defer(self) -> None:
        """Acknowledge, unless that has been done, and so gain fifteen minutes."""
        async with self._turn:
            await self._acknowledge()

    async def ask(self, form: Form) -> None:
        interaction = self.interaction
        async with self._turn:
            if interaction.response.is_done():  # a form can only be the first answer
                raise Refusal("I was too slow to open the form. Please press the button again.")
            await interaction.response.send_modal(payloads.modal(form, interaction.id))

    async def send(self, message: Message, *, private: bool = False) -> int:
        async with self._turn:
            self.message_id = await self._send(message, private)
            self._holds_private = private
            return self.message_id

    async def privately(self, card: Card) -> None:
        """In place of the pressed message if that is private, and otherwise in a new one."""
        is_own = self.interaction.message is not None and self._holds_private
        await (self.edit(card) if is_own else self.send(card, private=True))

    async def _say_aside(self, card: Card) -> None:
        async with self._turn:
            await self._acknowledge()
            if self._placeholder_is_private is None:
                await self.interaction.followup.send(
                    **payloads.new_message(self._client, card), ephemeral=True
                )
            else:  # the answer will take its place
                await self.interaction.edit_original_response(**payloads.edit(self._client, card))

    async def _acknowledge(self) -> None:
        response = self.interaction.response
        if response.is_done():
            return
        if self.message_id is None:
            private = self.defers_privately
            await response.defer(thinking=True, ephemeral=private)
            self._placeholder_is_private = self._is_under_private = private
        else:
            await response.defer()

    async def _overwrite(self, message_id: int, card: Card) -> None:  # noqa: ARG002
        async with self._turn:
            if self.interaction.response.is_done():
                await self.editor(card)
            else:
                await self.interaction.response.edit_message(**payloads.edit(self._client, card))

    async def _send(self, message: Message, private: bool) -> int:
        interaction = self.interaction
        placeholder, self._placeholder_is_private = self._placeholder_is_private, None
        if placeholder == private and isinstance(message, Card):
            return (
                await interaction.edit_original_response(**payloads.edit(self._client, message))
            ).id
        if placeholder is not None:  # or the next message would take its place, and its privacy
            filler = cards.small(_("Answered in private.") if private else _("Answered below."))
            await interaction.edit_original_response(
                **payloads.edit(self._client, cards.notice(filler))
            )

        if self._is_under_private and not private and self.may_post:
            await self._acknowledge()
            try:
                return await self._send_by_channel(message)
            except UNDELIVERED as error:
                log.info("The channel refused a message, so it goes as a reply: %s", error)

        if not interaction.response.is_done():
            sent = await interaction.response.send_message(
                **payloads.new_message(self._client, message), ephemeral=private
            )
            assert sent.message_id is not None
            self._is_under_private |= private
            return sent.message_id
        followup = await interaction.followup.send(
            **payloads.new_message(self._client, message), ephemeral=private, wait=True
        )
        self._editor = lambda card: followup.edit(**payloads.edit(self._client, card))
        return followup.id

    async def _send_by_channel(self, message: Message) -> int:
        channel = ChannelReply(self._client, self.request.guild_id, self.request.channel_id)
        message_id = await channel.send(message)
        self._editor = channel.editor(message_id)
        return message_id


def compiling() -> Card:
    return cards.notice(
        _("I'm still warming up from my first start, and will go on by myself within a minute.")
    )


def _may_post(interaction: discord.Interaction, request: Request) -> bool:
    if request.user_installed or permissions.is_outside_thread(interaction):
        return False
    missing = permissions.missing_to_post(interaction.app_permissions, interaction.channel)
    return request.guild_id is None or not missing.value


def request_of(interaction: discord.Interaction) -> Request:
    assert interaction.channel_id is not None
    guild_id = interaction.guild_id
    is_strange_server = guild_id is not None and interaction.client.get_guild(guild_id) is None
    return Request(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        guild_id=guild_id,
        name=interaction.user.display_name,
        parent_id=getattr(interaction.channel, "parent_id", None),
        is_moderator=interaction.permissions.manage_messages,
        is_manager=interaction.permissions.manage_guild,
        user_installed=is_strange_server or interaction.context.private_channel,
    )
