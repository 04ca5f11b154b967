"""Ending the channel's shared game to make room for another, once someone has confirmed it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.i18n import _
from bot.features.bulls.shared.service import SharedGameService
from bot.features.bulls.shared.views import confirm_replace
from bot.features.bulls.slot import BULLS
from bot.games.registry import GameRegistry
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.games.presenter import GamePresenter
from bot.ui.sending.interaction_reply import InteractionReply


@dataclass(frozen=True)
class Replacer:
    games: GameRegistry
    shared: SharedGameService
    presenter: GamePresenter

    async def asks_first(self, reply: InteractionReply, start: Callable[[int], Action]) -> bool:
        """Ask before ending the shared game that is in the way, and say whether there is one."""
        occupant = await self.games.occupant(reply.request, BULLS)
        if occupant is None or occupant.kind != SharedGameService.kind:
            return False
        running = self.shared.read(occupant)
        self.shared.check_may_stop(reply.request, running)
        await self.shared.check_may_start(reply.request)
        await reply.send(confirm_replace(running, start(occupant.id)), private=True)
        return True

    async def end(self, reply: InteractionReply, game_id: int) -> None:
        ended = await self.games.stop(reply.request, game_id)
        await reply.edit(cards.notice(_("You ended the game.")))
        await self.presenter.post(reply, ended)
