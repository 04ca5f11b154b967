"""From a pressed button or a filled-in form to the method that handles it."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.delivery.answering import answering
from bot.delivery.replies import InteractionReply
from bot.views.actions import Action
from engine.errors import Refusal

Handler: TypeAlias = Callable[[InteractionReply, Any], Awaitable[None]]
A = TypeVar("A", bound=Action)
C = TypeVar("C", bound=commands.Cog)
Method: TypeAlias = Callable[[C, InteractionReply, A], Awaitable[None]]

Typed: TypeAlias = app_commands.Range[str, 1, 200]
"""A free-text option."""


def handles(action: type[A]) -> Callable[[Method[C, A]], Method[C, A]]:
    """Mark a cog's method as the handler of one kind of action."""

    def mark(method: Method[C, A]) -> Method[C, A]:
        vars(method)["handled_action"] = action
        return method

    return mark


class Router(commands.Cog):
    """Routes by `custom_id` alone.

    discord.py's `DynamicItem` would leave a press unanswered once its button has gone from the
    message, which is just what the second half of a double click is.
    """

    def __init__(self, cogs: Iterable[commands.Cog]) -> None:
        self._handlers: dict[type[Action], Handler] = {
            vars(method)["handled_action"]: method
            for cog in cogs
            for _, method in inspect.getmembers(cog, inspect.ismethod)
            if "handled_action" in vars(method)
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        async with answering(interaction) as reply:
            action = Action.parse(interaction.custom_id or "")
            if action is None:
                raise Refusal("I don't know that button any more. `/help` shows what I can do.")
            await self._handlers[type(action)](reply, action)


def form_text(reply: InteractionReply) -> str:
    """What was typed into a form's one line."""
    return "".join(_values(reply.interaction.data))


def choices(words: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(word), value=str(word)) for word in words]


def _values(component: Any) -> Iterator[str]:  # noqa: ANN401
    yield component.get("value", "")
    for child in filter(None, [component.get("component"), *component.get("components", [])]):
        yield from _values(child)
