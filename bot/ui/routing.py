"""From a command, a pressed button or a filled-in form to the method that handles it."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.core.chosen_languages import ChosenLanguages
from bot.core.i18n import explain
from bot.games.service import Stale
from bot.ui import cards
from bot.ui.admission import Admission
from bot.ui.answering import answering, tell
from bot.ui.cog import BaseCog, Services
from bot.ui.custom_id import Action
from bot.ui.replies import InteractionReply
from engine.errors import Refusal

Handler: TypeAlias = Callable[[InteractionReply, Any], Awaitable[None]]
A = TypeVar("A", bound=Action)
C = TypeVar("C", bound=commands.Cog)
Method: TypeAlias = Callable[[C, InteractionReply, A], Awaitable[None]]


def handles(action: type[A]) -> Callable[[Method[C, A]], Method[C, A]]:
    """Mark a cog's method as the handler of one kind of action."""

    def mark(method: Method[C, A]) -> Method[C, A]:
        vars(method)["handled_action"] = action
        return method

    return mark


class Tree(app_commands.CommandTree[discord.Client]):
    """The way in for slash commands."""

    admission: Admission
    languages: ChosenLanguages

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        _note_language(interaction, self.languages)
        return await self.admission.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """A command answers its own errors, so these arose before it could run."""
        async with answering(interaction):
            if isinstance(error, app_commands.CommandInvokeError):
                raise error
            raise Refusal("That command has changed. Restart Discord to get my latest ones.")


class Router(BaseCog):
    """The way in for everything with a `custom_id`, which alone decides where it goes.

    discord.py's `DynamicItem` would leave a press unanswered once its button has gone from the
    message, which is just what the second half of a double click is.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._languages = services.resources.languages
        self._handlers: dict[type[Action], Handler] = {
            vars(method)["handled_action"]: method
            for cog in services.cogs.values()
            for _, method in inspect.getmembers(cog, inspect.ismethod)
            if "handled_action" in vars(method)
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_ours = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        _note_language(interaction, self._languages)
        if is_ours and await self.admission.admits(interaction):
            async with answering(interaction) as reply:
                await self._route(reply, Action.parse(interaction.custom_id or ""))

    async def _route(self, reply: InteractionReply, action: Action | None) -> None:
        if action is None:
            raise Refusal("I don't know that button any more. `/help` shows what I can do.")
        try:
            await self._handlers[type(action)](reply, action)
        except Stale as stale:
            await tell(reply, cards.notice(explain(stale)))
            await self.presenter.catch_up([stale.game_id])  # it may be that an update was lost


def _note_language(interaction: discord.Interaction, chosen: ChosenLanguages) -> None:
    interaction.extras["language"] = chosen.of(interaction.user.id, interaction.guild_id)
