"""What the bot does for games unasked: it keeps their deadlines, and their cards up to date."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.core.jobs import Job
from bot.games import timers
from bot.games.messages import GameMessages
from bot.games.registry import GameRegistry
from bot.games.retention import Retention
from bot.games.store import Gone
from bot.ui.games.absentees import Absentees
from bot.ui.games.presenter import GamePresenter
from bot.ui.sending.errors import UNKNOWN_CHANNEL


@dataclass(frozen=True)
class Upkeep:
    games: GameRegistry
    messages: GameMessages
    retention: Retention
    presenter: GamePresenter
    absentees: Absentees

    def jobs(self) -> list[Job]:
        return [
            Job(timers.alarms, self._ring),
            Job(self.messages.behind, self.presenter.catch_up),
            Job(self.messages.to_redraw, self._redraw),
            Job(self.retention.servers_to_erase, self.retention.erase_server),
        ]

    async def _ring(self, game_id: int) -> None:
        with suppress(Gone):
            await self.absentees.remove_from(await self.games.get(game_id))
        if call := await self.games.ring(game_id):
            try:
                await self.presenter.call(call.state, is_reminder=call.is_reminder)
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:  # as when it went while the bot was down
                    raise
                await self.retention.note_channel_closed(call.state.row.channel_id)
        await self.presenter.catch_up(game_id)

    async def _redraw(self, game_id: int) -> None:
        if row := await self.messages.claim_redraw(game_id):
            await self.presenter.redraw(row)
