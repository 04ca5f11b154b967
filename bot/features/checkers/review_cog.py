"""The review and the replay of a finished game of checkers."""

from time import monotonic

from bot.features.checkers.review import Study, costliest
from bot.features.checkers.state import Table
from bot.features.checkers.views import review as views
from bot.games.service import State
from bot.ui import actions, cards
from bot.ui.cog import Feature, Kit
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles

_SECONDS_BETWEEN_UPDATES = 2


class Retrospect(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._study = Study(kit.resources)

    async def review(self, reply: InteractionReply, table: State, *, private: bool) -> None:
        assert isinstance(table, Table)
        user_id, total = reply.request.user_id, len(table.game.turns)
        with self.gate.long_job(user_id):
            await reply.send(views.progress(0, total), private=private)
            judged, shown_at = [], monotonic()
            async for move in self._study.judge_moves(table, user_id):
                judged.append(move)
                if monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                    await reply.edit(views.progress(len(judged), total))
                    shown_at = monotonic()
            slips = costliest(table, judged, user_id)
            card = await self.workers.chores.run(
                views.review, table, judged, slips, may_attach=reply.may_attach
            )
        await reply.edit(card)

    async def replay(self, reply: InteractionReply, table: State, *, private: bool) -> None:
        assert isinstance(table, Table)
        reply.check_may_attach("A replay")
        with self.gate.long_job(reply.request.user_id):
            await reply.send(cards.notice("Filming the game…"), private=private)
            card = await self.workers.chores.run(views.replay, table)
        await reply.edit(card)

    @handles(actions.ReviewTable)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewTable) -> None:
        await self.review(reply, await self.hall.get(action.game), private=True)

    @handles(actions.Replay)
    async def on_replay(self, reply: InteractionReply, action: actions.Replay) -> None:
        await self.replay(reply, await self.hall.get(action.game), private=True)
