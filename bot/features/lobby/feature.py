"""Builds invitations and lobbies, and declares what they bring."""

from discord import app_commands

from bot.features.lobby.cog import LobbyCog
from bot.features.lobby.views import InvitationView, LobbyView
from bot.games.matchmaking import Matchmaking
from bot.ui.common import Common
from bot.ui.feature import Feature, GameKind
from engine.errors import N_


def build(common: Common, matchmaking: Matchmaking) -> Feature:
    cog = LobbyCog(matchmaking, common.settings, common.views, common.starter, common.presenter)
    challenge = app_commands.ContextMenu(
        name=N_("Challenge"),
        callback=cog.challenge,
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )
    kinds = [
        GameKind(matchmaking.invitations, InvitationView(common.views)),
        GameKind(matchmaking.lobbies, LobbyView(common.views)),
    ]
    return Feature(cogs=[cog], context_menus=[challenge], games=kinds)
