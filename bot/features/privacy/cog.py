"""`/privacy`."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.i18n import _
from bot.core.workers import Workers
from bot.features.privacy import views
from bot.features.privacy.actions import Forget
from bot.features.privacy.service import PrivacyService
from bot.ui import cards
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.answering import answering
from bot.ui.receiving.long_jobs import LongJobs
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from engine.errors import N_


@dataclass
class PrivacyCog(commands.Cog):
    privacy: PrivacyService
    workers: Workers
    long_jobs: LongJobs
    presenter: GamePresenter

    group = app_commands.Group(name="privacy", description=N_("What I store about you"))

    @group.command(description=N_("Get everything that I store about you, as a file"))
    async def export(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            reply.check_may_attach()
            with self.long_jobs.one_for(reply.request.user_id):
                data = await self.privacy.export(reply.request.user_id)
                await reply.send(await self.workers.chores.run(views.export, data), private=True)

    @group.command(description=N_("Erase everything that I store about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(views.confirm_forget(), private=True)

    @handles(Forget)
    async def on_forget(self, reply: InteractionReply, _action: Forget) -> None:
        left = await self.privacy.forget(reply.request.user_id)
        await reply.edit(cards.notice(_("Done. I have forgotten you.")))
        for row in left:
            await self.presenter.redraw(row)
