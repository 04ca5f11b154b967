"""Starting a match of any kind: in the channel, or in a thread if the channel is taken."""

from dataclasses import replace

import discord

from bot.core.i18n import _, explain
from bot.core.markup import mention
from bot.core.request import Person
from bot.games.options import MatchOptions
from bot.games.service import Occupied
from bot.ui import cards
from bot.ui.cards import PlainText
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import ChannelReply, InteractionReply
from engine.errors import Refusal

_LONGEST_THREAD_NAME = 100


class MatchCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.matchmaking = services.matchmaking

    async def propose(
        self, reply: InteractionReply, options: MatchOptions, opponent: Person | None = None
    ) -> None:
        try:
            state = await self.matchmaking.propose(reply.request, options, opponent)
        except Occupied as occupied:
            view = self.views.of_match(options.game)
            elsewhere = view.in_thread(options, opponent.user_id if opponent else 0)
            if not (elsewhere and _may_open_thread(reply)):
                raise
            button = elsewhere.button(_("Open in a thread"), discord.ButtonStyle.primary)
            await reply.send(cards.notice(explain(occupied), button), private=True)
        else:
            await self.presenter.post(reply, state)

    async def propose_in_thread(
        self, reply: InteractionReply, options: MatchOptions, opponent_id: int
    ) -> None:
        request, channel = reply.request, reply.interaction.channel
        assert isinstance(channel, discord.TextChannel)
        if not self.admission.is_new(reply.message_id or 0):
            raise Refusal("That button has been used. Start the game again for another.")
        await self.matchmaking.lobbies.check_may_start(request)
        opponent = await self.opponent(reply, opponent_id)
        view, kind = self.views.of_match(options.game), discord.ChannelType.public_thread
        name = _thread_name(_(view.title), request.name, opponent, options)
        thread = await channel.create_thread(name=name[:_LONGEST_THREAD_NAME], type=kind)
        await reply.edit(cards.notice(_("Your game is in {thread}.", thread=thread.mention)))

        inside = ChannelReply(self.client, request.guild_id, thread.id)
        # A mention is what adds someone to a thread.
        welcome = _(
            "{game}: your game is here, {person}.", game=view.name, person=mention(request.user_id)
        )
        await inside.send(PlainText(welcome, [request.user_id]))
        there = replace(request, channel_id=thread.id, parent_id=channel.id)
        await self.presenter.post(inside, await self.matchmaking.propose(there, options, opponent))

    async def opponent(self, reply: InteractionReply, user_id: int) -> Person | None:
        if not user_id:
            return None
        names = await self.members.names(reply.request.guild_id or 0, [user_id])
        return Person(user_id, (names or {}).get(user_id, ""))


def _thread_name(game: str, host: str, opponent: Person | None, options: MatchOptions) -> str:
    if options.seats != 2 or options.open:
        return _("{host}'s table · {game}", host=host, game=game)
    rival = (opponent.name or _("someone")) if opponent else "Bullhop"
    return _("{host} v {rival} · {game}", host=host, rival=rival, game=game)


def _may_open_thread(reply: InteractionReply) -> bool:
    channel, allowed = reply.interaction.channel, reply.interaction.app_permissions
    return (
        reply.request.server_id is not None
        and channel is not None
        and channel.type is discord.ChannelType.text
        and allowed.view_channel
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    )
