"""`/daily`."""

import discord
from discord import app_commands

from bot.commands.feature import Feature, Kit
from bot.commands.options import Typed, choices, form_text
from bot.commands.routing import handles
from bot.delivery.answering import answering
from bot.delivery.replies import InteractionReply
from bot.sessions.daily import Daily
from bot.store.dailies import Day
from bot.views import daily as views
from bot.views.actions import InDaily
from bot.views.cards import Card
from engine.bulls.codes import Mode
from engine.bulls.reading import read_code
from engine.errors import Refusal


class DailyPuzzle(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._daily = Daily(kit.resources)

    @app_commands.command(description="Today's word or number, the same for everyone")
    @app_commands.describe(mode="Which of the two", guess="A guess, which only you will see")
    @app_commands.choices(mode=choices(Mode))
    async def daily(
        self, interaction: discord.Interaction, mode: str | None = None, guess: Typed | None = None
    ) -> None:
        async with answering(interaction, private=True) as reply:
            code = guess and read_code(guess)
            wanted = await self.house.mode(reply.request, mode or (code and Mode.of(code)))
            card = await self._play(reply, await self._daily.due(reply.request, wanted), code)
            await reply.send(card, private=reply.request.has_company)

    @handles(InDaily)
    async def on_step(self, reply: InteractionReply, action: InDaily) -> None:
        request, puzzle = reply.request, Day(action.day, action.mode)
        match action.step:
            case "show":
                await self._daily.turn_to(request, puzzle)
                await reply.send(await self._play(reply, puzzle), private=request.has_company)
            case "guess":
                await reply.ask(views.guess_form(puzzle))
            case "guessed":
                await reply.edit(await self._play(reply, puzzle, read_code(form_text(reply))))
            case "share":
                (await self.house.rules(request)).check_allows_games(request)
                attempt = await self._daily.play(request, puzzle)
                if not attempt.finish:
                    raise Refusal("There is no result to share.")
                await reply.send(views.shared(attempt, request.user_id))

    async def _play(self, reply: InteractionReply, puzzle: Day, guess: str | None = None) -> Card:
        attempt = await self._daily.play(reply.request, puzzle, guess)
        return views.attempt(attempt, may_share=reply.request.has_company)
