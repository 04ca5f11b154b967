"""Noticing that a game is waiting for someone who is no longer in the server."""

from dataclasses import dataclass

from bot.games.registry import GameRegistry
from bot.games.state import GameState
from bot.ui.sending.members import Members


@dataclass(frozen=True)
class Absentees:
    games: GameRegistry
    members: Members

    async def remove_from(self, state: GameState) -> GameState | None:
        """Take the awaited person out if they have gone, and return the game if so.

        Discord tells a bot of a ban or a kick only if it has privileges, so the bot has to ask.
        """
        row, awaited = state.row, state.awaited
        # Against the bot alone, leaving the server would be a way out of a lost game.
        is_with_others = state.is_between_people and not state.bot_to_move
        user_id = awaited.user_id if awaited and is_with_others else None
        if not (user_id and row.guild_id) or row.user_installed:
            return None
        if await self.members.names(row.guild_id, [user_id]) != {}:
            return None
        return await self.games.remove(row.id, user_id)
