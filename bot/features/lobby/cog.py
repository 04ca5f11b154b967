"""The buttons that get people to a game: on invitations and lobbies, and Rematch."""

from bot.features.lobby import actions
from bot.features.lobby.views import InvitationView, LobbyView
from bot.games.lobbies import InvitationService, LobbyService
from bot.ui.actions import Rematch
from bot.ui.cog import Services
from bot.ui.match_cog import MatchCog
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles


def setup(services: Services) -> None:
    services.cog(LobbyCog)


class LobbyCog(MatchCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._invitations = services.add_game(InvitationService, InvitationView(services.views))
        self._lobbies = services.add_game(LobbyService, LobbyView(services.views))

    @handles(Rematch)
    async def on_rematch(self, reply: InteractionReply, action: Rematch) -> None:
        await self.propose(reply, *await self.matchmaking.rematch(reply.request, action.game))

    @handles(actions.AnswerInvitation)
    async def on_answer(self, reply: InteractionReply, action: actions.AnswerInvitation) -> None:
        answer = self._invitations.accept if action.accept else self._invitations.decline
        await self.presenter.update(reply, await answer(reply.request, action.game))

    @handles(actions.InLobby)
    async def on_lobby(self, reply: InteractionReply, action: actions.InLobby) -> None:
        lobbies = self._lobbies
        step = {"join": lobbies.join, "leave": lobbies.leave, "start": lobbies.start}[action.step]
        await self.presenter.update(reply, await step(reply.request, action.game))
