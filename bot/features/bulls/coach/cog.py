"""`/bulls hint` and `/bulls review`."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.i18n import speaking
from bot.core.workers import Workers
from bot.features.bulls.coach import actions, views
from bot.features.bulls.coach.service import Coach
from bot.features.bulls.guessing.actions import AboutGuessing
from bot.features.bulls.race.state import Race
from bot.features.bulls.shared.service import SharedGameService
from bot.features.bulls.slot import BULLS
from bot.games.registry import GameRegistry
from bot.games.state import GameState
from bot.ui.display import Drawing, drawn_on
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.answering import answering
from bot.ui.receiving.long_jobs import LongJobs
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.person_reply import PersonReply
from engine.errors import N_, Refusal


@dataclass
class CoachCog(commands.Cog):
    coach: Coach
    shared: SharedGameService
    games: GameRegistry
    presenter: GamePresenter
    workers: Workers
    long_jobs: LongJobs

    @app_commands.command(
        description=N_("Get a nudge. Each one is stronger, and the game counts as helped")
    )
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._hint(reply)

    @app_commands.command(description=N_("Go through the last game here, guess by guess"))
    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.games.last_played(reply.request, BULLS)
            await reply.send(await self._review(reply, state))

    @handles(actions.TakeHint)
    async def on_hint(self, reply: PersonReply, action: actions.TakeHint) -> None:
        await self._hint(reply, action.game)

    @handles(actions.ReviewGuesses)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewGuesses) -> None:
        card = await self._review(reply, await self.games.get(action.game))
        await reply.send(card, private=True)

    @handles(actions.PageReview)
    async def on_page(self, reply: InteractionReply, action: actions.PageReview) -> None:
        state = await self.games.get(action.game)
        await reply.edit(await self._review(reply, state, action.seat, action.page))

    async def _hint(self, reply: PersonReply, game_id: int | None = None) -> None:
        request = reply.request
        row = await self.games.occupant(request, BULLS)
        is_contest = row is not None and row.kind != SharedGameService.kind
        if row and is_contest and self.games.read(row).seat_of(request.user_id):
            raise Refusal("Duels and races have no hints.")
        game, grade = await self.shared.take_hint(request, game_id)
        advice = await self.coach.hint(game)
        with speaking(game.row.language):
            card = views.hint(game, advice, grade, request.user_id)
        await reply.send(card.about(AboutGuessing(game.row.id), is_replaceable=False))
        await self.presenter.redraw(game.row)

    async def _review(
        self, reply: InteractionReply, state: GameState, seat: int | None = None, page: int = 0
    ) -> Drawing:
        user_id, row = reply.request.user_id, state.row
        seat = seat or _seat_to_review(state, user_id)
        with self.long_jobs.one_for(user_id):
            whole = await self.coach.review(state, seat)
        turn_to = partial(actions.PageReview, row.id, seat)
        ending = state.ending_for(seat) if isinstance(state, Race) else row.ending
        return drawn_on(self.workers.drawing, views.review, whole, ending, page, turn_to)


def _seat_to_review(state: GameState, user_id: int) -> int:
    """A player's own seat, and for anyone else the winner's or the first."""
    if own := state.seat_of(user_id):
        return own.number
    winners = [seat for seat in state.row.seats if seat.rank == 1 and seat.user_id]
    return next((seat.number for seat in (*winners, *state.row.seats)), 1)
