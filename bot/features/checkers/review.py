"""The review and the replay of a finished game of checkers."""

from dataclasses import dataclass

from bot.core.i18n import _
from bot.features.checkers import actions, review_views
from bot.features.checkers.review_service import GameReview, ReviewService
from bot.features.checkers.service import CheckersService
from bot.features.checkers.state import CHECKERS, CheckersState
from bot.ui import cards
from bot.ui.cards import CardRenderer, render_on
from bot.ui.context import Cog
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.errors import Refusal


@dataclass
class ReviewCog(Cog):
    reviewer: ReviewService
    checkers: CheckersService

    @command("Step through the last game here, and learn from its mistakes")
    async def review(self, reply: InteractionReply) -> None:
        await self._review(reply, await self._last_played(reply), private=False)

    @command("Watch the last game here again, as an animation")
    async def replay(self, reply: InteractionReply) -> None:
        await self._replay(reply, await self._last_played(reply), private=False)

    @handles(actions.ReviewCheckers)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewCheckers) -> None:
        await self._review(reply, await self.checkers.get(action.game), private=True)

    @handles(actions.Replay)
    async def on_replay(self, reply: InteractionReply, action: actions.Replay) -> None:
        await self._replay(reply, await self.checkers.get(action.game), private=True)

    @handles(actions.StepReview)
    async def on_step(self, reply: InteractionReply, action: actions.StepReview) -> None:
        """Show another move. Under a public review, each reader gets a copy of their own."""
        review = await self._stored(reply, action.game)
        if number := _destination(review, action):
            move = review.moves[number - 1]
            await reply.privately(render_on(self.workers.drawing, review_views.step, review, move))
        else:
            await reply.privately(self._overview(review))

    @handles(actions.StepBetterLine)
    async def on_line(self, reply: InteractionReply, action: actions.StepBetterLine) -> None:
        review = await self._stored(reply, action.game)
        view, mistake = review_views.better_line, review.moves[action.number - 1]
        await reply.privately(render_on(self.workers.drawing, view, review, mistake, action.ply))

    @handles(actions.PlayFromHere)
    async def on_play(self, reply: InteractionReply, action: actions.PlayFromHere) -> None:
        source = await self.checkers.get(action.game)
        state = await self.checkers.play_from(reply.request, source, action.number - 1)
        await self.presenter.post(reply, state)

    @handles(actions.TryAgain)
    async def on_try_again(self, reply: InteractionReply, action: actions.TryAgain) -> None:
        review, pool = await self._stored(reply, action.game), self.workers.drawing
        mistake = review.moves[action.number - 1]
        if action.move:
            with self.long_jobs.one_for(review.reader):
                verdict = await self.reviewer.judge_instead(review, mistake, action.move)
            card = render_on(pool, review_views.tried, review, mistake, action.move, verdict)
        else:
            card = render_on(pool, review_views.try_again, review, mistake, action.pick)
        await reply.privately(card)

    async def _last_played(self, reply: InteractionReply) -> CheckersState:
        state = await self.games.last_played(reply.request, CHECKERS, own_first=True)
        return self.checkers.read(state.row)

    async def _review(
        self, reply: InteractionReply, state: CheckersState, *, private: bool
    ) -> None:
        if not state.game.turns:
            raise Refusal("There are no moves to review.")
        with self.long_jobs.one_for(reply.request.user_id):
            if review := await self.reviewer.stored(state, reply.request.user_id):
                await reply.send(self._overview(review), private=private)
            else:
                await reply.send(cards.notice(_("Reviewing the game…")), private=private)
                review = await self.reviewer.judge(state, reply.request.user_id)
                await reply.edit(self._overview(review))

    async def _replay(
        self, reply: InteractionReply, state: CheckersState, *, private: bool
    ) -> None:
        reply.check_may_attach()
        with self.long_jobs.one_for(reply.request.user_id):
            await reply.send(cards.notice(_("Making the replay…")), private=private)
            card = await self.workers.long_running.run(review_views.replay, state)
        await reply.edit(card)

    async def _stored(self, reply: InteractionReply, game_id: int) -> GameReview:
        state, reader = await self.checkers.get(game_id), reply.request.user_id
        if review := await self.reviewer.stored(state, reader):
            return review
        with self.long_jobs.one_for(reader):  # under a public review of someone else's
            return await self.reviewer.judge(state, reader)

    def _overview(self, review: GameReview) -> CardRenderer:
        return render_on(self.workers.long_running, review_views.overview, review)


def _destination(review: GameReview, action: actions.StepReview) -> int:
    """Return the number of the move that a button leads to, or 0 for the overview."""
    if action.to != "mistake":
        return action.number + {"previous": -1, "here": 0, "next": 1}[action.to]
    if mistake := review.mistake_after(action.number):
        return mistake.number
    raise Refusal("I found no real mistakes.")
