"""`/moderate`, and its panel for one member."""

from dataclasses import dataclass
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.core.bans import keep_only_hashes
from bot.core.i18n import _
from bot.core.markup import person
from bot.core.request import Person
from bot.features.moderation.service import Measure, ModerationService
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, heading
from bot.ui.context import Cog, Context
from bot.ui.feature import Feature
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.errors import N_, Refusal


class Moderate(Action, tag="moderate"):
    member: int
    measure: Measure | Literal[""]
    """Blank to show the panel again."""
    is_sure: bool = False


_DONE = {
    Measure.REMOVE: N_("{name} is no longer in any game in this channel."),
    Measure.STRIKE: N_("{name} is now hidden from this server's leaderboards and daily posts."),
    Measure.RESTORE: N_("{name} is back on this server's leaderboards."),
    Measure.BAR: N_("{name} is barred from playing in this server."),
    Measure.LIFT_BAR: N_("{name} can play in this server again."),
}
_LABELS = {
    Measure.REMOVE: N_("Remove"),
    Measure.STRIKE: N_("Strike results"),
    Measure.RESTORE: N_("Restore results"),
    Measure.BAR: N_("Bar"),
    Measure.LIFT_BAR: N_("Lift bar"),
}
_DESCRIPTIONS = {
    Measure.REMOVE: N_("Take them out of this channel's games, with no loss or win for anyone."),
    Measure.STRIKE: N_("Hide them from this server's leaderboards. You can undo this."),
    Measure.RESTORE: N_("**Their results are hidden** from this server's leaderboards."),
    Measure.BAR: N_("End their games here and block new ones. You can undo this."),
    Measure.LIFT_BAR: N_("**They are barred** from playing in this server."),
}


def _panel(member: Person, measures: list[Measure], taken: Measure | None = None) -> Card:
    name = person(*member)
    items = [cards.text(heading(f"🛡️ {name}"), f"✅ {_(_DONE[taken], name=name)}" if taken else "")]
    for measure in measures:
        is_undo = measure in (Measure.RESTORE, Measure.LIFT_BAR)
        style = ButtonStyle.success if is_undo else ButtonStyle.danger
        button = Moderate(member.user_id, measure).button(_(_LABELS[measure]), style)
        items.append(cards.with_button(cards.text(_(_DESCRIPTIONS[measure])), button))
    return Card([cards.panel(cards.GREY, *cards.separated(items))])


def confirm_ban(member: Person) -> Card:
    question = _(
        "Bar {name}? They will be removed from all their games in this server.",
        name=person(*member),
    )
    ban = Moderate(member.user_id, Measure.BAR, is_sure=True)
    return cards.confirmation(question, ban, Moderate(member.user_id, ""))


@dataclass
class ModerationCog(Cog):
    moderation: ModerationService

    @command(
        "Remove a member from games, hide their results or bar them from playing", private=True
    )
    @app_commands.describe(member=N_("The member to moderate"))
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def moderate(self, reply: InteractionReply, member: discord.User) -> None:
        measures = await self.moderation.available(reply.request, member.id)
        if member.bot:
            raise Refusal("Bots don't play here, so there is nothing to moderate.")
        is_manager = isinstance(member, discord.Member) and member.guild_permissions.manage_guild
        if is_manager and not reply.request.is_manager:
            raise Refusal("Only someone who can manage this server can moderate a manager.")
        await reply.send(_panel(Person(member.id, member.display_name), measures), private=True)

    @handles(Moderate)
    async def on_measure(self, reply: InteractionReply, action: Moderate) -> None:
        request, user_id, measure = reply.request, action.member, action.measure or None
        names = await self.context.members.names(request.guild_id or 0, [user_id]) or {}
        member = Person(user_id, names.get(user_id) or _("someone"))
        if measure is Measure.BAR and not action.is_sure:
            await reply.edit(confirm_ban(member))
            return
        for game_id in await self.moderation.take(request, user_id, measure) if measure else ():
            self.presenter.refresh_soon(game_id)
        measures = await self.moderation.available(request, user_id)
        await reply.edit(_panel(member, measures, measure))


def build(context: Context) -> Feature:
    moderation = ModerationService(context.resources, context.games, context.bans)
    return Feature(cogs=[ModerationCog(context, moderation)], before_forgetting=[keep_only_hashes])
