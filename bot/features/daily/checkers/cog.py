"""Taps on the daily checkers puzzle."""

from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.features.checkers.puzzles.views import confirm_solution
from bot.features.daily.attempts.state import Daily
from bot.features.daily.checkers.actions import TapDaily
from bot.features.daily.checkers.kind import CheckersKind, CheckersPuzzleState
from bot.features.daily.presenter import DailyPresenter
from bot.ui.receiving.routing import handles
from bot.ui.sending.person_reply import PersonReply


@dataclass
class DailyCheckersCog(commands.Cog):
    kind: CheckersKind
    presenter: DailyPresenter

    @handles(TapDaily)
    async def on_tap(self, reply: PersonReply, action: TapDaily) -> None:
        if action.help == "ask":
            await reply.edit(confirm_solution(action))
        else:
            step = partial(CheckersPuzzleState.after, tap=action)
            await self.presenter.play(reply, Daily(action.day, self.kind, action.is_practice), step)
