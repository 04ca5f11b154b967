"""Keeps one full history for each game of Bulls and Cows, at the bottom of its channel."""

import discord

from bot.delivery.replies import ChannelReply, Reply
from bot.sessions.bulls import BullsSessions, Puzzle
from bot.views import bulls as views


class Histories:
    def __init__(self, client: discord.Client, sessions: BullsSessions) -> None:
        self._client = client
        self._sessions = sessions

    async def post(
        self, reply: Reply, puzzle: Puzzle, *, typed_in_dm: bool = False, attach_all: bool = False
    ) -> None:
        record = puzzle.record
        card = views.history(puzzle, typed_in_dm=typed_in_dm, attach_all=attach_all)
        message_id = await reply.send(card)
        if old := await self._sessions.note_message(record.id, message_id, record.revision):
            # While a game runs, only a guess makes a new revision.
            remnant = views.remnant(puzzle, guesses_shown=old.revision)
            await ChannelReply(self._client, record.channel_id).retire(old.message_id, remnant)
