"""`/help`, `/stop` and `/settings`."""

import discord
from discord import app_commands

from bot.core.request import Request
from bot.features.help.views import guide
from bot.features.settings import views as settings
from bot.games.rows import Slot
from bot.ui import actions, cards
from bot.ui import game_view as games
from bot.ui.answering import answering
from bot.ui.cog import BaseCog
from bot.ui.inputs import choices, menu_values
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import Refusal


class General(BaseCog):
    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            card = guide((await self.house.rules(reply.request)).level)
            await reply.send(card, private=reply.request.is_public)

    @app_commands.command(description="End the game that is running in this channel")
    @app_commands.describe(game="Which one, if both are running")
    @app_commands.choices(game=choices(Slot))
    async def stop(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with answering(interaction, private=True) as reply:
            request = reply.request
            state = await self.registry.stoppable(
                request, Slot(game or await self._only_game(request))
            )
            await reply.send(games.confirm_stop(state, request), private=True)

    @app_commands.command(name="settings", description="Where and how this server plays")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def configure(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            rules = await self.house.to_change(reply.request)
            await reply.send(settings.panel(rules), private=True)

    @handles(actions.ChangeSetting)
    async def on_set_rule(self, reply: InteractionReply, action: actions.ChangeSetting) -> None:
        values = menu_values(reply)
        change = {str(action.name): values if action.name == "channels" else values[0]}
        await reply.edit(settings.panel(await self.house.change(reply.request, change)))

    @handles(actions.Stop)
    async def on_stop(self, reply: InteractionReply, action: actions.Stop) -> None:
        state = await self.registry.stop(reply.request, action.game, resigning=action.resigning)
        verb = "ended" if state.row.ending else "left"
        await reply.edit(cards.notice(f"You {verb} the game."))
        await self.presenter.post(reply, state)

    @handles(actions.Cancel)
    async def on_cancel(self, reply: InteractionReply, _: actions.Cancel) -> None:
        await reply.edit(cards.notice("Cancelled. Nothing has changed."))

    async def _only_game(self, request: Request) -> Slot:
        taken = [slot for slot in Slot if await self.registry.occupant(request, slot)]
        if not taken:
            raise Refusal("No game is running here.")
        if len(taken) > 1:
            raise Refusal("Both games are running here: `/stop game:bulls` or `game:checkers`?")
        return taken[0]
