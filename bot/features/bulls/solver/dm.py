"""Reads text in a DM as a secret to solve."""

import asyncio

from bot.core.i18n import _, explain
from bot.core.request import Request
from bot.features.bulls.defaults import word_language
from bot.features.bulls.solver.actions import SolveSecret
from bot.features.bulls.views.clues import written
from bot.ui.actions import AboutNothing
from bot.ui.dm_reader import DmReader, Misfit, Reading
from engine.bulls.detection import detect_secret
from engine.bulls.feedback import read_feedback
from engine.bulls.reading import SeveralWords
from engine.errors import Refusal


class SecretReader(DmReader[AboutNothing]):
    topic = AboutNothing

    async def read(self, _request: Request, _topic: AboutNothing, text: str) -> Reading | Misfit:
        try:
            variant, secret = await asyncio.to_thread(detect_secret, text, word_language())
        except Refusal as problem:
            if read_feedback(text) and not text.strip().isdigit():
                return Misfit(
                    _(
                        "That looks like feedback, but I have no guess waiting for any."
                        " `/solve` starts one."
                    )
                )
            return Misfit(introduction() if isinstance(problem, SeveralWords) else explain(problem))
        action = SolveSecret(secret, variant.mode, variant.language)
        return Reading(action, _("{word} is my secret", word=written(variant, secret)))


def introduction() -> str:
    return _(
        "Send me one word or number, 3 to 6 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
