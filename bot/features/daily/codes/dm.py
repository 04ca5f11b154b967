"""Reads text in a DM as a guess at the daily."""

from dataclasses import dataclass
from functools import partial

from bot.core.request import Request
from bot.features.bulls.guessing.dm import no_undo, read_as_guess
from bot.features.daily.attempts.service import DailyService
from bot.features.daily.attempts.state import Daily
from bot.features.daily.codes import views
from bot.features.daily.codes.actions import AboutDaily, GuessInDaily, InDaily
from bot.features.daily.codes.state import CodeState
from bot.ui.cards import Card
from bot.ui.dm_reader import DmReader, Intent, Misfit, Reading


@dataclass(frozen=True)
class DailyGuessReader(DmReader[AboutDaily]):
    dailies: DailyService
    topic = AboutDaily

    async def read(self, request: Request, topic: AboutDaily, text: str) -> Reading | Misfit | None:
        if (state := await self._unfinished(request, topic)) is None:
            return None
        to_guess = partial(GuessInDaily, topic.day, topic.mode, topic.is_practice)
        reading = read_as_guess(state.variant, state.clues, text, to_guess)
        if isinstance(reading, Reading):
            return reading._replace(label=f"📅 {reading.label}")
        return reading

    async def respond(self, request: Request, topic: AboutDaily, intent: Intent) -> Card | None:
        if await self._unfinished(request, topic) is None:
            return None
        if intent is Intent.STOP:
            return views.confirm_give_up(InDaily(topic.day, topic.mode, topic.is_practice, "ask"))
        return no_undo() if intent in (Intent.UNDO, Intent.OOPS) else None

    async def _unfinished(self, request: Request, topic: AboutDaily) -> CodeState | None:
        daily = Daily(topic.day, self.dailies.kinds[topic.mode], topic.is_practice)
        state = await self.dailies.unfinished(request, daily)
        return state if isinstance(state, CodeState) else None
