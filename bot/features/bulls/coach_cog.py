"""`/bulls hint` and `/bulls review`."""

from functools import partial

import discord
from discord import app_commands

from bot.core.i18n import speaking
from bot.features.bulls import actions
from bot.features.bulls.coach import Coach
from bot.features.bulls.shared import SharedGameService
from bot.features.bulls.state import BULLS
from bot.features.bulls.views import coach
from bot.games.state import GameState
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_, Refusal


class CoachCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shared = services.games.service(SharedGameService)
        self._coach = Coach(services.resources)

    def add_commands(self, group: app_commands.Group) -> None:
        group.command(
            description=N_("Get a nudge. Each one is stronger, and the game counts as helped")
        )(self.hint)
        group.command(description=N_("Go through the last game here, guess by guess"))(self.review)

    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._hint(reply)

    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.games.last_played(reply.request, BULLS)
            await reply.send(await self._review(reply, state))

    @handles(actions.TakeHint)
    async def on_hint(self, reply: InteractionReply, action: actions.TakeHint) -> None:
        await self._hint(reply, action.game)

    @handles(actions.ReviewGuesses)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewGuesses) -> None:
        card = await self._review(reply, await self.games.get(action.game))
        await reply.send(card, private=True)

    @handles(actions.PageReview)
    async def on_page(self, reply: InteractionReply, action: actions.PageReview) -> None:
        state = await self.games.get(action.game)
        await reply.edit(await self._review(reply, state, action.seat, action.page))

    async def _hint(self, reply: InteractionReply, game_id: int | None = None) -> None:
        occupant = await self.games.occupant(reply.request, BULLS)
        is_contest = occupant and occupant.kind != SharedGameService.kind
        if occupant and is_contest and self.games.read(occupant).seat_of(reply.request.user_id):
            raise Refusal("Duels and races have no hints.")
        game, grade = await self._shared.take_hint(reply.request, game_id)
        advice = await self._coach.hint(game)
        with speaking(game.row.language):
            card = coach.hint(game, advice, grade, reply.request.user_id)
        await reply.send(card)
        await self.presenter.refresh(game.row)

    async def _review(
        self, reply: InteractionReply, state: GameState, seat: int | None = None, page: int = 0
    ) -> Card:
        """A player sees their own guesses, and anyone else the winner's or the first seat's."""
        user_id, row = reply.request.user_id, state.row
        winners = (each for each in row.seats if each.rank == 1 and each.user_id)
        theirs = state.seat_of(user_id) or next(winners, None) or next(iter(row.seats), None)
        seat = seat or (theirs.number if theirs else 1)
        with self.admission.long_job(user_id):
            whole = await self._coach.review(state, seat)
        turn_to = partial(actions.PageReview, row.id, seat)
        return await self.workers.drawing.run(
            coach.review, whole, row.ending, page, turn_to, may_attach=reply.may_attach
        )
