"""Replies: the ways of sending and editing a card, in a channel, a DM or an interaction."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord

from bot.core.i18n import _, current_language, language_of
from bot.core.request import Request
from bot.ui import cards
from bot.ui.cards import Card, CardRenderer, Display, Form, Item, Message
from bot.ui.client import Client, Interaction
from bot.ui.sending import permissions
from bot.ui.sending.http import CANNOT_EDIT, REQUEST_ERRORS, UPLOADS_LIMITED, with_timeout
from bot.ui.sending.payloads import edit_with, modal, send_with
from engine.errors import Refusal

Editor: TypeAlias = Callable[[Card], Awaitable[object]]


class Reply(ABC):
    message_id: int | None
    """The current message: the last one sent, or before that the one whose button was pressed."""
    display: Display
    may_post: bool
    """Whether the bot can post here other than in response to an interaction."""
    _holds_private = False
    _has_announced_delay = False

    async def send(self, message: Message | CardRenderer, *, private: bool = False) -> int:
        """Post a new message, and return its id."""
        if callable(message):
            return await self._deliver(message, partial(self.send, private=private))
        self.message_id = await self._show(message, partial(self._post, message, private=private))
        self._holds_private = private
        return self.message_id

    async def edit(self, card: Card | CardRenderer) -> int:
        """Replace the current message, or post a new one if there is none. Return its id."""
        if callable(card):
            return await self._deliver(card, self.edit)
        if self.message_id is not None:
            try:
                return await self._show(card, partial(self._overwrite, self.message_id, card))
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
        return await self.send(card, private=self._holds_private)

    def check_may_attach(self) -> None:
        if not self.display.may_attach:
            raise Refusal("I need the Attach Files permission here to send that.")

    async def announce_delay(self) -> None:
        """Tell the user, once, that the engine is still compiling. The current message is kept."""
        if not self._has_announced_delay:
            self._has_announced_delay = True
            with suppress(*REQUEST_ERRORS):
                await self._send_side_note(compiling())

    async def _deliver(
        self, drawing: CardRenderer, deliver: Callable[[Card], Awaitable[int]]
    ) -> int:
        """Render and deliver a card, without pictures if this server's uploads are limited."""
        try:
            return await deliver(await drawing(self.display))
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED:
                raise
        self.display = replace(self.display, may_attach=False)
        return await deliver(await drawing(self.display))

    async def _show(self, _message: Message, deliver: Callable[[], Awaitable[int]]) -> int:
        """Deliver a message. In a DM, `PersonReply` also stores its topic."""
        return await deliver()

    @abstractmethod
    async def _post(self, message: Message, *, private: bool) -> int: ...

    @abstractmethod
    async def _overwrite(self, message_id: int, card: Card) -> int: ...

    @abstractmethod
    async def _send_side_note(self, card: Card) -> None: ...


class ChannelReply(Reply):
    """Posts with the bot's own permissions, so nothing is private outside a DM."""

    def __init__(
        self,
        client: Client,
        guild_id: int | None,
        channel_id: int,
        message_id: int | None = None,
        *,
        may_post: bool = True,
    ) -> None:
        """Look up the channel's permissions. `may_post` is used if it is not in the cache."""
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self.message_id = message_id
        self.display = Display()
        self.may_post = self.may_edit = may_post
        if cached := permissions.cached_channel(client, guild_id, channel_id):
            allowed = cached.permissions_for(cached.guild.me)
            self.display, self.may_edit = Display(allowed.attach_files), allowed.view_channel
            self.may_post = not permissions.missing_to_post(allowed, cached).value

    async def redraw(self, message_id: int, drawing: CardRenderer) -> None:
        """Edit a message. Unlike `edit`, it does not send one that has been deleted again."""
        await self._deliver(drawing, partial(self._overwrite, message_id))

    def editor(self, message_id: int) -> Editor:
        return partial(self._overwrite, message_id)

    async def delete(self, message_id: int) -> None:
        await with_timeout(self._channel.get_partial_message(message_id).delete())

    async def _post(self, message: Message, *, private: bool) -> int:
        return (await send_with(self._client, self._channel.send, message, nonce=message.nonce)).id

    async def _overwrite(self, message_id: int, card: Card) -> int:
        await edit_with(self._client, self._channel.get_partial_message(message_id).edit, card)
        return message_id

    async def _send_side_note(self, card: Card) -> None:
        await self._post(card, private=False)


def compiling() -> Card:
    return cards.notice(_("I'm still starting up. I'll continue automatically within a minute."))


class PersonReply(Reply):
    request: Request
    is_submission = False
    """Whether a form was submitted, so that one action can both open a form and receive it."""
    _client: Client

    async def _show(self, message: Message, deliver: Callable[[], Awaitable[int]]) -> int:
        if self.request.is_public:
            return await deliver()
        topic = message.topic if isinstance(message, Card) else None
        return await self._client.context.conversations.show(self.request, topic, deliver)

    async def privately(self, card: Card | CardRenderer) -> None:
        """Show a card in place of the pressed message if that is private, or else in a new one."""
        await self.edit(card)

    @property
    def language(self) -> str:
        return current_language()

    async def ask(self, form: Form) -> None:
        raise Refusal("That button opens a form, so please tap it.")


class MessageReply(ChannelReply, PersonReply):
    """Replies to a typed message. It starts with no current message, so an edit posts a new one."""

    def __init__(self, client: Client, request: Request) -> None:
        super().__init__(client, request.guild_id, request.channel_id)
        self.request = request
        self.display = replace(
            self.display, preferences=client.context.resources.choices.of(request.user_id)
        )
        self.footer: list[Item] = []
        """Added to the next card that is posted, if it has room."""

    async def _post(self, message: Message, *, private: bool) -> int:
        if self.footer and isinstance(message, Card):
            items, self.footer = [*message.items, *self.footer], []
            if len(list(cards.walk(items))) <= cards.MAX_COMPONENTS:
                message = replace(message, items=items)
        return await super()._post(message, private=private)


log = logging.getLogger(__name__)


class InteractionReply(PersonReply):
    """Responds to an interaction, with as many messages as it takes.

    Discord shows each later message as a reply to the first one, or to the one pressed. If that is
    deleted or private, others see "Original message was deleted". So no such message is ever
    deleted, and a public message under a private one is sent through the channel.
    """

    def __init__(self, interaction: Interaction, *, private: bool = False) -> None:
        self.interaction = interaction
        self._client = interaction.client
        self.request = _request_of(interaction)
        self._choices = interaction.client.context.resources.choices
        self.is_submission = interaction.type is discord.InteractionType.modal_submit
        self.defers_privately = private
        self.display = Display(
            may_attach=interaction.guild_id is None or interaction.app_permissions.attach_files,
            preferences=self._choices.of(interaction.user.id),
        )
        self.may_post = _may_post(interaction, self.request)
        self.message_id = interaction.message.id if interaction.message else None
        self._holds_private = interaction.message is None or interaction.message.flags.ephemeral
        self._is_under_private = interaction.message is not None and self._holds_private
        self.editor: Editor = partial(edit_with, self._client, interaction.edit_original_response)
        """Edits the current message. It works for fifteen minutes, and needs no permission."""
        self._placeholder_is_private: bool | None = None
        """Set while Discord shows "thinking…" in place of the first message."""
        self._lock = asyncio.Lock()

    @property
    def language(self) -> str:
        chosen = self._choices.language(self.request.user_id, self.request.guild_id)
        return language_of(chosen or self.interaction.locale.value)

    async def defer(self) -> None:
        """Acknowledge the interaction if need be, which allows fifteen more minutes."""
        async with self._lock:
            await self._acknowledge()

    async def ask(self, form: Form) -> None:
        interaction = self.interaction
        async with self._lock:
            if interaction.response.is_done():  # a form can only be the first response
                raise Refusal("I was too slow to open the form. Please press the button again.")
            await with_timeout(interaction.response.send_modal(modal(form, interaction.id)))

    async def privately(self, card: Card | CardRenderer) -> None:
        if self.interaction.message is not None and self._holds_private:
            await self.edit(card)
        else:
            await self.send(card, private=True)

    async def _send_side_note(self, card: Card) -> None:
        async with self._lock:
            await self._acknowledge()
            if self._placeholder_is_private is None:
                await send_with(self._client, self.interaction.followup.send, card, ephemeral=True)
            else:  # the real response will replace it
                await self.editor(card)

    async def _acknowledge(self) -> None:
        response = self.interaction.response
        if response.is_done():
            return
        if self.message_id is None:
            private = self.defers_privately
            await with_timeout(response.defer(thinking=True, ephemeral=private))
            self._placeholder_is_private = self._is_under_private = private
        else:
            await with_timeout(response.defer())

    async def _overwrite(self, message_id: int, card: Card) -> int:
        async with self._lock:
            if self.interaction.response.is_done():
                await self.editor(card)
            else:
                await edit_with(self._client, self.interaction.response.edit_message, card)
        self._note_private(message_id, card, self._holds_private)
        return message_id

    async def _post(self, message: Message, *, private: bool) -> int:
        async with self._lock:
            message_id = await self._fill_placeholder(message, private)
            message_id = message_id or await self._post_new(message, private)
        self._note_private(message_id, message, private)
        return message_id

    def _note_private(self, message_id: int, message: Message, private: bool) -> None:
        if private and isinstance(message, Card) and not self.request.is_public:
            self._client.context.conversations.note_private(self.request, message_id, message)

    async def _fill_placeholder(self, message: Message, private: bool) -> int | None:
        """Replace "thinking…", and return its id if the message could take its place."""
        if self._placeholder_is_private is None:
            return None
        original = self.interaction.edit_original_response
        if self._placeholder_is_private == private and isinstance(message, Card):
            message_id = (await edit_with(self._client, original, message)).id
        else:  # otherwise the next message would inherit the placeholder's privacy
            filler = _("Answered in private.") if private else _("Answered below.")
            await edit_with(self._client, original, cards.notice(cards.small(filler)))
            message_id = None
        self._placeholder_is_private = None
        return message_id

    async def _post_new(self, message: Message, private: bool) -> int:
        client, interaction = self._client, self.interaction
        if self._is_under_private and not private and self.may_post:
            await self._acknowledge()
            channel = ChannelReply(client, self.request.guild_id, self.request.channel_id)
            try:
                message_id = await channel.send(message)
            except REQUEST_ERRORS as error:
                log.info("The channel refused a message, so it goes as a reply: %r", error)
            else:
                self.editor = channel.editor(message_id)
                return message_id

        if not interaction.response.is_done():
            first = interaction.response.send_message
            sent = await send_with(client, first, message, ephemeral=private)
            assert sent.message_id is not None
            self._is_under_private |= private
            return sent.message_id
        further = interaction.followup.send
        followup = await send_with(client, further, message, ephemeral=private, wait=True)
        self.editor = partial(edit_with, client, followup.edit)
        return followup.id


def _may_post(interaction: Interaction, request: Request) -> bool:
    if request.user_installed or permissions.is_outside_thread(interaction):
        return False
    missing = permissions.missing_to_post(interaction.app_permissions, interaction.channel)
    return request.guild_id is None or not missing.value


def _request_of(interaction: Interaction) -> Request:
    assert interaction.channel_id is not None
    guild_id = interaction.guild_id
    is_strange_server = guild_id is not None and interaction.client.get_guild(guild_id) is None
    return Request(
        user_id=interaction.user.id,
        channel_id=interaction.channel_id,
        guild_id=guild_id,
        name=interaction.user.display_name,
        username=interaction.user.name,
        parent_id=getattr(interaction.channel, "parent_id", None),
        is_moderator=interaction.permissions.manage_messages,
        is_manager=interaction.permissions.manage_guild,
        may_use_threads=interaction.permissions.send_messages_in_threads,
        user_installed=is_strange_server or interaction.context.private_channel,
    )
