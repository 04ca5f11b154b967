"""The review and the replay of a finished game of checkers."""

from time import monotonic

from bot.core.i18n import _
from bot.features.checkers import actions
from bot.features.checkers.review import Reviewer, costliest
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import review as views
from bot.games.state import GameState
from bot.ui import cards
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles

_SECONDS_BETWEEN_UPDATES = 2


class ReviewCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reviewer = Reviewer(services.resources)

    async def review(self, reply: InteractionReply, state: GameState, *, private: bool) -> None:
        assert isinstance(state, CheckersState)
        user_id, total = reply.request.user_id, len(state.game.turns)
        with self.admission.long_job(user_id):
            await reply.send(views.progress(0, total), private=private)
            judged, shown_at = [], monotonic()
            async for move in self._reviewer.judge_moves(state, user_id):
                judged.append(move)
                if monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                    await reply.edit(views.progress(len(judged), total))
                    shown_at = monotonic()
            slips = costliest(state, judged, user_id)
            card = await self.workers.chores.run(
                views.review, state, judged, slips, may_attach=reply.may_attach
            )
        await reply.edit(card)

    async def replay(self, reply: InteractionReply, state: GameState, *, private: bool) -> None:
        assert isinstance(state, CheckersState)
        reply.check_may_attach()
        with self.admission.long_job(reply.request.user_id):
            await reply.send(cards.notice(_("Filming the game…")), private=private)
            card = await self.workers.chores.run(views.replay, state)
        await reply.edit(card)

    @handles(actions.ReviewCheckers)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewCheckers) -> None:
        await self.review(reply, await self.games.get(action.game), private=True)

    @handles(actions.Replay)
    async def on_replay(self, reply: InteractionReply, action: actions.Replay) -> None:
        await self.replay(reply, await self.games.get(action.game), private=True)
