"""`/help` and its pages, and the greeting that is posted on joining a server."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import discord
from discord import ButtonStyle, app_commands, ui
from discord.ext import commands

from bot.core.i18n import _, language_of, use_language
from bot.core.servers import ServerSettings
from bot.ui import cards
from bot.ui.actions import SetUpChannel, ShowHelp
from bot.ui.background import logging_errors
from bot.ui.cards import NOTHING, Card, Display, Item, heading, small
from bot.ui.context import Cog
from bot.ui.feature import Help
from bot.ui.guide import (
    FRIENDS,
    OTHER_COMMANDS,
    entry_buttons,
    entry_lines,
    first_screen,
    topic_menu,
    topic_titles,
)
from bot.ui.receiving.inputs import menu_values
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import ChannelReply, InteractionReply
from engine.errors import Refusal


def _hello_card(sections: Sequence[Help]) -> Card:
    offer = cards.text(small(_("I only post on my own if a manager turns on the daily puzzles.")))
    post = SetUpChannel().button(_("Post the daily here"), ButtonStyle.success)
    return first_screen(sections, ServerSettings(), ui.Separator(), offer, *cards.rows([post]))


@dataclass
class HelpCog(Cog):
    sections: Sequence[Help]

    def __post_init__(self) -> None:
        super().__post_init__()
        self._topics = {topic.name: topic for each in self.sections for topic in each.topics}

    @command("How to play", private=True)
    async def help(self, reply: InteractionReply) -> None:
        card = first_screen(self.sections, await self.settings.get(reply.request))
        await reply.send(card, private=reply.request.is_public)

    @handles(ShowHelp)
    async def on_topic(self, reply: InteractionReply, action: ShowHelp) -> None:
        await reply.privately(partial(self._page, reply, action.topic or menu_values(reply)[0]))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Post the greeting in the first channel where the bot may post."""
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        places = (ChannelReply(self.context.client, guild.id, channel.id) for channel in channels)
        place = next((place for place in places if place.may_post), None)
        with logging_errors(), use_language(language_of(guild.preferred_locale.value)):
            if place and await self.settings.claim_greeting(guild.id):
                await place.send(_hello_card(self.sections))

    async def _page(self, reply: InteractionReply, name: str, display: Display) -> Card:
        settings, illustration = await self.settings.get(reply.request), NOTHING
        topic = self._topics.get(name)
        if name == FRIENDS:
            contents = self._with_friends(reply, settings)
        elif name == OTHER_COMMANDS:
            contents = [self._other_commands(reply.interaction.permissions)]
        elif topic:
            names = small(" ".join(f"`/{each}`" for each in topic.commands))
            contents = [*topic.contents(settings), *([cards.text(names)] if names else [])]
            if topic.illustration and display.may_attach:
                illustration = await self.workers.drawing.run(topic.illustration)
        else:
            raise Refusal("That button no longer works. `/help` shows what I can do.")
        title = cards.text(heading(topic_titles(self.sections)[name]))
        panel = cards.panel(cards.BLUE, title, *contents)
        card = Card([panel]) + illustration + Card([topic_menu(self.sections)])
        return card.inviting_secret() if topic and topic.invites_secret else card

    def _with_friends(self, reply: InteractionReply, settings: ServerSettings) -> list[Item]:
        entries = [entry for section in self.sections for entry in section.with_friends]
        if reply.request.server_id:
            return [*entry_lines(entries), *entry_buttons(entries, settings)]
        where = _("To play these, use `/help` in a server that I'm in.")
        return [*entry_lines(entries), cards.text(where)]

    def _other_commands(self, allowed: discord.Permissions) -> Item:
        """Describe each command that no topic lists, and that these permissions allow."""
        listed = {name for topic in self._topics.values() for name in topic.commands}
        lines = [
            f"`/{command.qualified_name}`\n{small(_(command.description))}"
            for command in self.context.client.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            and command.qualified_name not in listed
            and (command.default_permissions is None or command.default_permissions <= allowed)
        ]
        return cards.text(*lines)
