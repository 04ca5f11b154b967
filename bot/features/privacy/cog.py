"""`/privacy`."""

import discord
from discord import app_commands

from bot.core.i18n import _
from bot.features.privacy import views
from bot.features.privacy.actions import Forget
from bot.features.privacy.service import PrivacyService
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(PrivacyCog)


class PrivacyCog(BaseCog):
    group = app_commands.Group(name="privacy", description=N_("What I store about you"))

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._privacy = PrivacyService(services.resources, services.games)

    @group.command(description=N_("Get everything that I store about you, as a file"))
    async def export(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            reply.check_may_attach()
            with self.admission.long_job(reply.request.user_id):
                data = await self._privacy.export(reply.request.user_id)
                await reply.send(await self.workers.chores.run(views.export, data), private=True)

    @group.command(description=N_("Erase everything that I store about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(views.confirm_forget(), private=True)

    @handles(Forget)
    async def on_forget(self, reply: InteractionReply, _action: Forget) -> None:
        left = await self._privacy.forget(reply.request.user_id)
        await reply.edit(cards.notice(_("Done. I have forgotten you.")))
        for row in left:
            await self.presenter.refresh(row)
