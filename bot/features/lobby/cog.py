"""The buttons that get people to a game: on invitations and lobbies, Challenge and Rematch."""

import discord
from discord import app_commands

from bot.core.request import Person
from bot.features.lobby import actions
from bot.features.lobby.views import InvitationView, LobbyView, which_game
from bot.games.lobbies import InvitationService, LobbyService
from bot.ui.actions import Rematch
from bot.ui.answering import answering
from bot.ui.cog import Services
from bot.ui.inputs import rival
from bot.ui.match_cog import MatchCog
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(LobbyCog)


class LobbyCog(MatchCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._invitations = services.add_game(InvitationService, InvitationView(services.views))
        self._lobbies = services.add_game(LobbyService, LobbyView(services.views))
        services.context_menus.append(
            app_commands.ContextMenu(
                name=N_("Challenge"),
                callback=self.challenge,
                allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
                allowed_contexts=app_commands.AppCommandContext(
                    guild=True, dm_channel=False, private_channel=False
                ),
            )
        )

    async def challenge(self, interaction: discord.Interaction, member: discord.User) -> None:
        async with answering(interaction, private=True) as reply:
            opponent = rival(reply, member) or Person(0, member.display_name)
            await reply.send(which_game(self.views, opponent), private=True)

    @handles(actions.Challenge)
    async def on_challenge(self, reply: InteractionReply, action: actions.Challenge) -> None:
        options = self._lobbies.match(action.kind).usual_options(
            await self.settings.get(reply.request)
        )
        await self.propose(reply, options, await self.opponent(reply, action.opponent))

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
