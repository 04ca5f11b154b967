"""The review and the replay of a finished game of checkers."""

from time import monotonic

from bot.core.i18n import _
from bot.core.preferences import PreferencesService
from bot.features.checkers import actions
from bot.features.checkers.practice_actions import StepReview, TryAgain
from bot.features.checkers.review import Review, Reviewer
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import review as views
from bot.features.checkers.views import review_steps as steps
from bot.features.checkers.views.controls import Pick
from bot.games.state import GameState
from bot.ui import cards
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.checkers.rules import Move
from engine.errors import Refusal

_SECONDS_BETWEEN_UPDATES = 2


class ReviewCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reviewer = Reviewer(services.resources)
        self._preferences = PreferencesService(services.resources)

    async def review(self, reply: InteractionReply, state: GameState, *, private: bool) -> None:
        assert isinstance(state, CheckersState)
        if not state.game.turns:
            raise Refusal("There are no moves to review.")
        with self.admission.long_job(reply.request.user_id):
            if review := await self._reviewer.stored(state, reply.request.user_id):
                await reply.send(await self._overview(reply, review), private=private)
            else:
                review = await self._judge(reply, state, private=private)
                await reply.edit(await self._overview(reply, review))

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

    @handles(StepReview)
    async def on_step(self, reply: InteractionReply, action: StepReview) -> None:
        """Under a public review, each reader gets a copy of their own."""
        review = await self._stored(reply, action.game)
        if number := _destination(review, action):
            card = await self.workers.drawing.run(
                steps.step, review, review.moves[number - 1], as_text=await self._is_text(reply)
            )
        else:
            card = await self._overview(reply, review)
        await reply.privately(card)

    @handles(TryAgain)
    async def on_try_again(self, reply: InteractionReply, action: TryAgain) -> None:
        review, as_text = await self._stored(reply, action.game), await self._is_text(reply)
        mistake, draw = review.moves[action.number - 1], self.workers.drawing.run
        if action.tap == "move":
            move = Move(action.hole, action.choice)
            with self.admission.long_job(review.reader):
                verdict = await self._reviewer.judge_instead(review, mistake, move)
            card = await draw(steps.tried, review, mistake, move, verdict, as_text=as_text)
        else:
            pick = Pick(action.hole, action.choice) if action.tap == "pick" else None
            card = await draw(steps.try_again, review, mistake, pick, as_text=as_text)
        await reply.privately(card)

    async def _judge(
        self, reply: InteractionReply, state: CheckersState, *, private: bool
    ) -> Review:
        total, shown_at = len(state.game.turns), monotonic()

        async def show_progress(done: int) -> None:
            nonlocal shown_at
            if monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                await reply.edit(views.progress(done, total))
                shown_at = monotonic()

        await reply.send(views.progress(0, total), private=private)
        return await self._reviewer.judge(state, reply.request.user_id, show_progress)

    async def _stored(self, reply: InteractionReply, game_id: int) -> Review:
        state = await self.games.get(game_id)
        assert isinstance(state, CheckersState)
        if review := await self._reviewer.stored(state, reply.request.user_id):
            return review
        raise Refusal("I no longer have that review. `/games` can make it again.")

    async def _overview(self, reply: InteractionReply, review: Review) -> Card:
        as_text = await self._is_text(reply)
        return await self.workers.chores.run(views.overview, review, as_text=as_text)

    async def _is_text(self, reply: InteractionReply) -> bool:
        return await self._preferences.wants_text(reply.request.user_id, reply.may_attach)


def _destination(review: Review, action: StepReview) -> int:
    match action.to:
        case "overview":
            return 0
        case "previous":
            return action.number - 1
        case "next":
            return action.number + 1
        case "here":
            return action.number
        case "mistake":
            if mistake := review.mistake_after(action.number):
                return mistake.number
            raise Refusal("I found no move that cost anything to speak of.")
