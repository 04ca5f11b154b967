"""Routes commands, buttons and forms to their handlers, defers slow ones, and reports errors."""

import asyncio
import inspect
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from cachetools import TTLCache
from discord import InteractionType, app_commands
from discord.ext import commands
from discord.utils import MISSING

from bot.core.bans import Banned
from bot.core.i18n import _, explain, use_language
from bot.core.servers import NotInServer, server_of
from bot.core.workers import announce_delay
from bot.games.service import StaleAction
from bot.ui import cards
from bot.ui.actions import Action, ReviewAction
from bot.ui.background import logging_errors
from bot.ui.cards import incident
from bot.ui.client import Client, Interaction
from bot.ui.sending import permissions
from bot.ui.sending.http import REQUEST_ERRORS
from bot.ui.sending.permissions import invite_link, lacks_bot_scope
from bot.ui.sending.replies import InteractionReply, PersonReply, Reply
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.ui.context import Context

log = logging.getLogger(__name__)

_DEFER_AFTER = 1.5
"""Seconds. Discord allows three, including the network's delay."""
DOUBLE_TAP_SECONDS = 0.4


def command(
    description: str, *, name: str = MISSING, private: bool = False
) -> Callable[[Callable[..., Awaitable[None]]], app_commands.Command[Any, ..., None]]:
    """Make a cog's method a slash command that takes a reply, and runs inside `answering`.

    `private` says whether "thinking…" is private, if the command is slow.
    """

    def decorate(method: Callable[..., Awaitable[None]]) -> app_commands.Command[Any, ..., None]:
        @wraps(method)
        async def callback(cog: commands.Cog, interaction: Interaction, **options: object) -> None:
            async with answering(interaction, private=private) as reply:
                await method(cog, reply, **options)

        return app_commands.command(name=name, description=description)(callback)

    return decorate


@asynccontextmanager
async def answering(
    interaction: Interaction, *, private: bool = False
) -> AsyncIterator[InteractionReply]:
    """Yield a reply in the user's language, and defer the interaction if the work is slow."""
    reply = InteractionReply(interaction, private=private)
    start = interaction.client.context.background.start
    watchdog = asyncio.get_running_loop().call_later(_DEFER_AFTER, start, reply.defer)
    try:
        with use_language(reply.language):
            async with explaining(reply):
                yield reply
    finally:
        watchdog.cancel()


@asynccontextmanager
async def explaining(reply: Reply) -> AsyncIterator[None]:
    """Turn a `Refusal` or any other exception into a private message."""
    announce_delay.set(reply.announce_delay)
    try:
        yield
    except Refusal as refusal:
        await tell(reply, _explanation(reply, refusal))
    except sqlite3.DatabaseError as error:
        sentence = _("I can't use my database right now ({error}). No game is lost.", error=error)
        await tell(reply, incident(error, sentence))
    except REQUEST_ERRORS as error:
        log.warning("Discord did not take an answer: %r", error)
        sentence = _("Discord rejected my message.")
        await tell(reply, cards.notice(f"{sentence} {_recovery_hint()}"))
    except Exception as error:
        await tell(
            reply, incident(error, f"{_('Something went wrong on my side.')} {_recovery_hint()}")
        )


async def tell(reply: Reply, card: cards.Card) -> None:
    """Send a private notice, and only log it if that fails."""
    with logging_errors():
        await reply.send(card, private=True)


def _explanation(reply: Reply, refusal: Refusal) -> cards.Card:
    card = cards.notice(explain(refusal))
    if isinstance(refusal, NotInServer) and isinstance(reply, InteractionReply):
        interaction = reply.interaction
        if lacks_bot_scope(interaction):
            card += permissions.no_bot_scope(invite_link(interaction.client))
    return card


def _recovery_hint() -> str:
    return _("Games are saved. Use `/bulls show` or `/checkers show` to see yours.")


Handler: TypeAlias = Callable[[Any, Any], Awaitable[None]]
A = TypeVar("A", bound=Action)
C = TypeVar("C", bound=commands.Cog)
Method: TypeAlias = Callable[[C, InteractionReply, A], Awaitable[None]]


class DuplicateHandler(Exception):
    """Two methods are marked as handling the same action."""


def handles(action: type[A]) -> Callable[[Method[C, A]], Method[C, A]]:
    """Mark a cog's method as the handler of one kind of action."""

    def mark(method: Method[C, A]) -> Method[C, A]:
        vars(method)["handled_action"] = action
        return method

    return mark


class Tree(app_commands.CommandTree[Client]):
    """The entry point for slash commands."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.router.admits_command(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Report an error that arose before a command could run. Commands handle their own."""
        async with answering(interaction):
            if isinstance(error, app_commands.CommandInvokeError):
                raise error
            if isinstance(error, app_commands.TransformerError):
                # Outside a server, a channel cannot be resolved.
                server_of(InteractionReply(interaction).request)
            raise Refusal("That command has changed. Restart Discord to get my latest ones.")


class Router(commands.Cog):
    """Dispatches every component and modal by its `custom_id` alone.

    discord.py's `DynamicItem` would leave a press unanswered once its button has gone from the
    message, which is what happens to the second half of a double click.
    """

    def __init__(
        self,
        context: "Context",
        cogs: Iterable[commands.Cog],
        open_to_banned: Sequence[commands.Cog],
    ) -> None:
        self._context = context
        self._games, self._presenter = context.games, context.presenter
        self._open_to_banned = open_to_banned
        self._just_tapped = TTLCache[tuple[int, int | None], bool](
            10_000, DOUBLE_TAP_SECONDS, context.clock.steady
        )
        self._handlers: dict[type[Action], Handler] = {}
        for cog in cogs:
            for _name, method in inspect.getmembers(cog, inspect.ismethod):
                if (action := vars(method).get("handled_action")) in self._handlers:
                    raise DuplicateHandler(action)
                if action:
                    self._handlers[action] = method

    async def cog_load(self) -> None:
        await self._context.bans.load()

    async def admits_command(self, interaction: Interaction) -> bool:
        """Return whether to run a command, and tell the user if not."""
        if not await self._context.admission.admits(interaction):
            return False
        cog = getattr(interaction.command, "binding", None)
        is_banned = await self._is_banned(interaction.guild_id, interaction.user.id, cog)
        if is_banned and interaction.type is not InteractionType.autocomplete:
            async with answering(interaction, private=True):
                raise Banned
            return False
        return True

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self._context.notifier.note_activity(interaction.channel_id or 0, interaction.user.id)
        if interaction.message:
            self._context.delivery.note_reply_to(interaction.message.id)
        is_ours = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        if is_ours and await self._context.admission.admits(interaction):
            async with answering(interaction) as reply:
                if action := Action.parse(interaction.custom_id or ""):
                    await self._route_unless_double_tap(reply, action)
                else:
                    await self._answer_unknown(reply)

    async def _route_unless_double_tap(self, reply: InteractionReply, action: Action) -> None:
        """Ignore a tap just after the same person's last one, or after the card that it brought."""
        tap = reply.request.user_id, reply.message_id
        if self._just_tapped.get(tap) and not action.is_harmless:
            await reply.defer()
            return
        self._just_tapped[tap] = action.moves_buttons
        await self.route(reply, action)
        if self._just_tapped.get(tap, True):  # unless a later tap has been taken meanwhile
            self._just_tapped[tap] = action.moves_buttons

    async def route(self, reply: PersonReply, action: Action) -> None:
        """Run an action's handler. Typed text in a DM comes here too, with a `MessageReply`."""
        handler = self._handlers[type(action)]
        cog = getattr(handler, "__self__", None)
        if await self._is_banned(reply.request.guild_id, reply.request.user_id, cog):
            raise Banned
        is_review = isinstance(action, ReviewAction)
        for game_id in action.game_ids:
            await self._games.check_reachable(reply.request, game_id, is_review)
        try:
            await handler(reply, action)
        except StaleAction as stale:
            await tell(reply, cards.notice(explain(stale)))
            with logging_errors():
                await self._presenter.refresh(stale.game_id)  # an update may have been lost

    async def _is_banned(self, guild_id: int | None, user_id: int, cog: object) -> bool:
        """Return whether a ban applies. Banned users can still use cogs that start no game."""
        is_open = any(cog is allowed for allowed in self._open_to_banned)
        return not is_open and await self._context.bans.holds(guild_id, user_id)

    async def _answer_unknown(self, reply: InteractionReply) -> None:
        if state := await self._games.shown_in(reply.request.channel_id, reply.message_id):
            await self._presenter.update(reply, state)
        raise Refusal("That button no longer works. `/help` shows what I can do.")
