"""`/checkers undo`, and asking the other players for it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.checkers.game.actions import AnswerUndo, AskUndo
from bot.features.checkers.game.service import CheckersService
from bot.features.checkers.undo import views
from bot.games.state import GameState
from bot.ui.cards import Card
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.answering import answering
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.replies import Reply
from engine.errors import N_, Refusal


@dataclass
class UndoCog(commands.Cog):
    checkers: CheckersService
    presenter: GamePresenter

    @app_commands.command(description=N_("Take back your last move. A win then earns no rating"))
    async def undo(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._undo(reply, self.presenter.post)

    @handles(AskUndo)
    async def on_ask(self, reply: InteractionReply, action: AskUndo) -> None:
        await self._undo(reply, self.presenter.update, action.game, action.revision)

    @handles(AnswerUndo)
    async def on_answer(self, reply: InteractionReply, action: AnswerUndo) -> None:
        state, seat = await self.checkers.seated(reply.request, action.game, action.revision)
        agreed = list(map(int, action.agreed))
        asker = agreed[0]
        if not action.accept:
            await reply.edit(views.declined(state, seat, is_asker=seat.number == asker))
        elif seat.number in agreed:
            raise Refusal("It is for the other players to agree.")
        elif any(other != seat and other.number not in agreed for other in state.people):
            await reply.edit(views.request(state, [*agreed, seat.number]))
        else:
            after = await self.checkers.undo(state, asker)
            await reply.edit(views.agreed(after))
            await self.presenter.post(reply, after, views.taken_back(state, after))

    async def _undo(
        self,
        reply: InteractionReply,
        show: Callable[[Reply, GameState, Card], Awaitable[object]],
        game_id: int | None = None,
        revision: int | None = None,
    ) -> None:
        state, asker = await self.checkers.seated(reply.request, game_id, revision)
        if len(state.people) == 1:
            after = await self.checkers.undo(state, asker.number)
            await show(reply, after, views.taken_back(state, after))
            return
        await reply.send(views.request(state, agreed=[asker.number]))
        notifier, row = self.presenter.notifier, state.row
        others = [seat.user_id for seat in state.people if seat.user_id and seat != asker]
        if away := [user_id for user_id in others if not notifier.is_watching(row, user_id)]:
            await notifier.notify(reply, row, views.notification(state, asker, away))
