"""Getting people to a game: invitations, lobbies, rematches, and threads for a busy channel."""

from dataclasses import replace

import discord

from bot.core.markup import mention
from bot.core.request import Person
from bot.games.options import CheckersOptions, MatchOptions
from bot.games.service import Occupied
from bot.ui import actions, cards
from bot.ui.cards import PlainText
from bot.ui.cog import BaseCog
from bot.ui.replies import ChannelReply, InteractionReply
from bot.ui.routing import handles
from engine.errors import Refusal


class LobbyCog(BaseCog):
    async def propose(
        self, reply: InteractionReply, options: MatchOptions, opponent: Person | None
    ) -> None:
        try:
            state = await self.registry.propose(reply.request, options, opponent)
        except Occupied as occupied:
            if not (isinstance(options, CheckersOptions) and _may_open_thread(reply)):
                raise
            terms = options.model_dump(exclude={"game"})
            rival = opponent.user_id if opponent else 0
            elsewhere = actions.StartCheckers(**terms, opponent=rival, in_thread=True)
            button = elsewhere.button("Open in a thread", discord.ButtonStyle.primary)
            await reply.send(cards.notice(str(occupied), button), private=True)
        else:
            await self.presenter.post(reply, state)

    @handles(actions.StartCheckers)
    async def on_start(self, reply: InteractionReply, action: actions.StartCheckers) -> None:
        options = CheckersOptions.model_validate(vars(action))
        opponent = await self._person(reply, action.opponent) if action.opponent else None
        if action.in_thread:
            await self._open_in_thread(reply, options, opponent)
        else:
            await self.propose(reply, options, opponent)

    @handles(actions.Rematch)
    async def on_rematch(self, reply: InteractionReply, action: actions.Rematch) -> None:
        await self.propose(reply, *await self.registry.rematch(reply.request, action.game))

    @handles(actions.AnswerInvitation)
    async def on_answer(self, reply: InteractionReply, action: actions.AnswerInvitation) -> None:
        invitations = self.registry.invitations
        answer = invitations.accept if action.accept else invitations.decline
        await self.presenter.update(reply, await answer(reply.request, action.game))

    @handles(actions.InLobby)
    async def on_lobby(self, reply: InteractionReply, action: actions.InLobby) -> None:
        lobbies = self.registry.lobbies
        step = {"join": lobbies.join, "leave": lobbies.leave, "start": lobbies.start}[action.step]
        await self.presenter.update(reply, await step(reply.request, action.game))

    async def _person(self, reply: InteractionReply, user_id: int) -> Person:
        names = await self.members.names(reply.request.guild_id or 0, [user_id])
        return Person(user_id, (names or {}).get(user_id, ""))

    async def _open_in_thread(
        self, reply: InteractionReply, options: CheckersOptions, opponent: Person | None
    ) -> None:
        request, channel = reply.request, reply.interaction.channel
        assert isinstance(channel, discord.TextChannel)
        if not self.admission.is_new(reply.message_id or 0):
            raise Refusal("That button has been used. `/checkers play` offers another.")
        await self.registry.tables.check_may_start(request)
        kind = discord.ChannelType.public_thread
        thread = await channel.create_thread(name="Chinese checkers", type=kind)
        await reply.edit(cards.notice(f"Your table is in {thread.mention}."))

        inside = ChannelReply(self.client, thread.id)
        # A mention is what adds someone to a thread.
        welcome = f"⭐ {mention(request.user_id)}, your table for Chinese checkers is here."
        await inside.send(PlainText(welcome, [request.user_id]))
        there = replace(request, channel_id=thread.id, parent_id=channel.id)
        await self.presenter.post(inside, await self.registry.propose(there, options, opponent))


def _may_open_thread(reply: InteractionReply) -> bool:
    channel, allowed = reply.interaction.channel, reply.interaction.app_permissions
    return (
        reply.request.server_id is not None
        and allowed.view_channel
        and channel is not None
        and channel.type is discord.ChannelType.text
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    )
