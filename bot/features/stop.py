"""`/stop`, and the buttons of any question before a game ends."""

from discord import app_commands

from bot.core.i18n import _, use_language
from bot.core.request import Request
from bot.ui import cards
from bot.ui.actions import Cancel, Stop
from bot.ui.cards import NOTHING
from bot.ui.context import Cog
from bot.ui.receiving.inputs import choices
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.errors import N_, Refusal


class StopCog(Cog):
    def __post_init__(self) -> None:
        super().__post_init__()
        app_commands.choices(game=choices({name: name for name in self.games.slots}))(self.stop)

    @command("End the game that is running in this channel", private=True)
    @app_commands.describe(game=N_("Which game, if more than one is running"))
    async def stop(self, reply: InteractionReply, game: str | None = None) -> None:
        request = reply.request
        slot = self.games.slots[game or await self._only_game(request)]
        state = await self.games.stoppable(request, slot)
        await reply.send(self.views.of(state).confirm_stop(state, request), private=True)

    @handles(Stop)
    async def on_stop(self, reply: PersonReply, action: Stop) -> None:
        state = await self.games.get(action.game)
        if action.for_everyone:
            state = await self.games.end_for_all(reply.request, action.game)
        elif state.is_under_way and not action.was_under_way and not state.row.ending:
            await reply.edit(self.views.of(state).confirm_stop(state, reply.request))
            return
        else:
            state = await self.games.stop(reply.request, action.game, resigning=action.resigning)
        done = _("You ended the game.") if state.row.ending else _("You left the game.")
        await reply.edit(cards.notice(done))
        with use_language(state.row.language):
            gone = _("{name} has left the game.", name=state.row.name(reply.request.user_id))
        await self.presenter.post(reply, state, NOTHING if state.row.ending else cards.notice(gone))

    @handles(Cancel)
    async def on_cancel(self, reply: PersonReply, _action: Cancel) -> None:
        await reply.edit(cards.notice(_("Cancelled. Nothing has changed.")))

    async def _only_game(self, request: Request) -> str:
        taken = sorted(row.slot for row in await self.games.occupants(request) if row.slot)
        if not taken:
            raise Refusal("No game is running here.")
        if len(taken) > 1:
            raise Refusal(
                "More than one game is running here. Which is it? {commands}",
                commands=" · ".join(f"`/stop game:{slot}`" for slot in taken),
            )
        return taken[0]
