"""Reads text in a DM as a guess at the daily."""

from dataclasses import dataclass
from functools import partial

from bot.core.request import Request
from bot.features.bulls.guess import no_undo, read_as_guess
from bot.features.daily.puzzle_views import AboutDaily, GuessInDaily, confirm_give_up
from bot.features.daily.service import DailyService
from bot.features.daily.state import CodeState
from bot.ui.cards import Card
from bot.ui.dm_reader import DmReader, Intent, ParsedText, Reading


@dataclass(frozen=True)
class DailyGuessReader(DmReader[AboutDaily]):
    dailies: DailyService
    topic = AboutDaily

    async def read(self, request: Request, topic: AboutDaily, text: str) -> Reading | None:
        state = await self.dailies.state_if_open(request, topic.daily)
        if not isinstance(state, CodeState):
            return None
        to_guess = partial(GuessInDaily, *topic.daily.action_fields)
        reading = read_as_guess(state.variant, state.guesses, text, to_guess)
        if isinstance(reading, ParsedText):
            return reading._replace(label=f"📅 {reading.label}")
        return reading

    async def respond(self, request: Request, topic: AboutDaily, intent: Intent) -> Card | None:
        if await self.dailies.state_if_open(request, topic.daily) is None:
            return None
        if intent is Intent.STOP:
            return confirm_give_up(topic.daily)
        return no_undo() if intent in (Intent.UNDO, Intent.OOPS) else None
