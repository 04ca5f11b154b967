"""`/daily`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.core.i18n import _
from bot.core.request import Request
from bot.core.server_settings import word_language
from bot.features.bulls.asking import LANGUAGE, LANGUAGES
from bot.features.bulls.coach import Coach
from bot.features.bulls.cog import BullsCog
from bot.features.bulls.typed import fits, variant_for
from bot.features.bulls.views import coach
from bot.features.daily.actions import DirectGuess, InDaily, OpenTodays, ReviewDaily
from bot.features.daily.checkers_cog import DailyCheckersCog
from bot.features.daily.post_cog import PostCog
from bot.features.daily.reminder_cog import ReminderCog
from bot.features.daily.service import Attempt, DailyService
from bot.features.daily.store import CHECKERS, DailyPuzzle
from bot.features.daily.views import attempt as views
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import MODES, Typed, choices, form_text
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.bulls.codes import Mode, Variant
from engine.errors import N_, Refusal


def setup(services: Services) -> None:
    services.cog(DailyCog)
    services.cog(ReminderCog)


class DailyCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._daily = DailyService(services.resources)
        services.jobs.append(self._daily)
        self._post = services.cog(PostCog)
        self._checkers = services.cog(DailyCheckersCog)
        self._coach = Coach(services.resources)
        self._bulls = services.cog(BullsCog)
        self._bulls.private_games.append(self._ask_where_guess_goes)

    @app_commands.command(description=N_("Today's puzzle, the same for everyone"))
    @app_commands.describe(
        mode=N_("Which puzzle"), language=LANGUAGE, guess=N_("A guess, which only you will see")
    )
    @app_commands.choices(
        mode=choices(MODES | {CHECKERS: N_("checkers")}), language=choices(LANGUAGES)
    )
    async def daily(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        guess: Typed | None = None,
        language: str | None = None,
    ) -> None:
        async with answering(interaction, private=True) as reply:
            if not (mode or guess or language) and await self._resumes_checkers(reply.request):
                mode = CHECKERS
            if mode != CHECKERS:
                puzzle = await self._wanted(reply.request, mode, language, guess)
                await self._play(reply, puzzle, guess, fresh=True)
            elif guess:
                raise Refusal("The checkers puzzle is played with its buttons. Leave out `guess`.")
            else:
                await self._checkers.open(reply)

    @handles(InDaily)
    async def on_step(self, reply: InteractionReply, action: InDaily) -> None:
        request, puzzle = reply.request, DailyPuzzle(action.day, action.mode, action.language)
        match action.step:
            case "show":
                puzzle = await self._daily.playable(request, puzzle)
                await self._play(reply, puzzle, fresh=True)
            case "guess":
                await self._ask_for_guess(reply, puzzle, action.pegs)
            case "quit":
                await reply.edit(views.confirm_give_up(puzzle))
            case "back":
                await self._play(reply, puzzle)
            case "reveal":
                await self._daily.give_up(request, puzzle)
                await self._play(reply, puzzle)
            case "guessed":
                await self._play(reply, puzzle, form_text(reply))
            case "share":
                (await self.settings.get(request)).check_allows_games(request)
                await reply.send(views.shared(await self._result(request, puzzle), request.name))
            case "copy":
                text = views.to_copy(await self._result(request, puzzle))
                await reply.send(text, private=request.is_public)

    @handles(OpenTodays)
    async def on_post(self, reply: InteractionReply, action: OpenTodays) -> None:
        puzzle = await self._daily.todays(
            reply.request, Variant(action.mode, language=word_language())
        )
        await self._play(reply, puzzle, fresh=True)

    @handles(ReviewDaily)
    async def on_review(self, reply: InteractionReply, action: ReviewDaily) -> None:
        attempt = await self._daily.play(
            reply.request, DailyPuzzle(action.day, action.mode, action.language)
        )
        if attempt.answer is None:
            raise Refusal("There are no guesses to review.")
        with self.admission.long_job(reply.request.user_id):
            whole = await self._coach.review_clues(
                attempt.puzzle.variant, attempt.answer, attempt.clues
            )
        turn_to = partial(ReviewDaily, *attempt.puzzle, is_open=True)
        card = await self.workers.drawing.run(
            coach.review, whole, None, action.page, turn_to, may_attach=reply.may_attach
        )
        await (
            reply.edit(card)
            if action.is_open
            else reply.send(card, private=reply.request.is_public)
        )

    @handles(DirectGuess)
    async def on_direct(self, reply: InteractionReply, action: DirectGuess) -> None:
        puzzle = DailyPuzzle(action.day, action.mode, action.language)
        if action.is_for_daily:
            await self._play(reply, puzzle, action.guess)
            return
        await self._daily.set_aside(reply.request, puzzle)
        await reply.edit(cards.notice(cards.small(_("For this channel, then."))))
        await self._bulls.guess_in_channel(reply, action.guess)

    async def _ask_for_guess(self, reply: InteractionReply, puzzle: DailyPuzzle, pegs: str) -> None:
        request = reply.request
        if len(pegs) == puzzle.variant.length:
            await self._play(reply, puzzle, pegs)
            return
        puzzle = await self._daily.playable(request, puzzle)
        if puzzle.mode is Mode.COLOURS:
            attempt = await self._daily.play(request, puzzle)
            await reply.edit(views.attempt(attempt, may_share=request.is_public, pegs=pegs))
        else:
            await reply.ask(views.guess_form(puzzle, await self._daily.clues(request, puzzle)))

    async def _ask_where_guess_goes(self, reply: InteractionReply, text: str) -> bool:
        if puzzle := await self._daily.might_be_for(reply.request, text):
            await reply.send(views.which_game(puzzle, text), private=True)
        return puzzle is not None

    async def _resumes_checkers(self, request: Request) -> bool:
        is_open = await self._checkers.is_in_progress(request)
        return is_open and not await self._daily.in_progress(request)

    async def _wanted(
        self, request: Request, mode: str | None, language: str | None, guess: str | None
    ) -> DailyPuzzle:
        if mode or language:
            variant = Variant(Mode(mode or Mode.WORDS), language=word_language(language))
            return await self._daily.due(request, variant)
        for puzzle, _is_set_aside in await self._daily.in_progress(request):
            if not guess or fits(puzzle.variant, guess):
                return puzzle
        variant = Variant((await self.settings.get(request)).mode, language=word_language())
        if guess:
            variant = await asyncio.to_thread(variant_for, guess, variant.mode, word_language())
        return await self._daily.due(request, variant)

    async def _result(self, request: Request, puzzle: DailyPuzzle) -> Attempt:
        attempt = await self._daily.play(request, puzzle)
        if not attempt.finish:
            raise Refusal("There is no result to share.")
        return attempt

    async def _play(
        self,
        reply: InteractionReply,
        puzzle: DailyPuzzle,
        guess: str | None = None,
        *,
        fresh: bool = False,
    ) -> None:
        request = reply.request
        attempt = await self._daily.play(request, puzzle, guess)
        card = views.attempt(attempt, may_share=request.is_public)
        await (reply.send(card, private=request.is_public) if fresh else reply.edit(card))
        if attempt.answer:
            await self._post.show_result_of(request)
