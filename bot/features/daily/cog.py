"""`/daily`, and the buttons that open and share a puzzle of any kind."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.request import Request
from bot.core.server_settings import ServerSettingsService
from bot.features.bulls.defaults import usual_mode, word_language
from bot.features.bulls.options import LANGUAGE, LANGUAGES, MODES
from bot.features.bulls.typed import variant_for
from bot.features.daily.attempts.actions import OpenTodays, ShareDaily, TryDaily
from bot.features.daily.attempts.service import DailyService
from bot.features.daily.attempts.state import Daily, PuzzleKind
from bot.features.daily.attempts.views import shared_card
from bot.features.daily.codes.kind import CodeKind, takes_guess
from bot.features.daily.codes.state import CodeState
from bot.features.daily.presenter import DailyPresenter
from bot.ui.receiving.answering import answering
from bot.ui.receiving.inputs import Typed, choices
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from engine.bulls.codes import Mode, Variant
from engine.errors import N_, Refusal


@dataclass
class DailyCog(commands.Cog):
    dailies: DailyService
    presenter: DailyPresenter
    settings: ServerSettingsService

    @app_commands.command(description=N_("Today's puzzle, the same for everyone"))
    @app_commands.describe(
        mode=N_("Which puzzle"), language=LANGUAGE, guess=N_("A guess, which only you will see")
    )
    @app_commands.choices(
        mode=choices(MODES | {"checkers": N_("checkers")}), language=choices(LANGUAGES)
    )
    async def daily(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        guess: Typed | None = None,
        language: str | None = None,
    ) -> None:
        async with answering(interaction, private=True) as reply:
            if mode or language:
                kind = self._kind(mode or Mode.WORDS, language)
                daily = await self.dailies.due(reply.request, kind)
            else:
                daily = await self._likeliest(reply.request, guess)
            if guess and not daily.kind.is_guessed:
                raise Refusal("The checkers puzzle is played with its buttons. Leave out `guess`.")
            step = partial(CodeState.after, text=guess) if guess else None
            await self.presenter.play(reply, daily, step, fresh=True)

    @handles(OpenTodays)
    async def on_todays(self, reply: InteractionReply, action: OpenTodays) -> None:
        daily = Daily(await self.dailies.today(reply.request), self._kind(action.mode))
        await self.presenter.play(reply, daily, fresh=True)

    @handles(TryDaily)
    async def on_try(self, reply: InteractionReply, action: TryDaily) -> None:
        daily = await self.dailies.playable(reply.request, self.presenter.daily(action))
        await self.presenter.play(reply, daily, fresh=True)

    @handles(ShareDaily)
    async def on_share(self, reply: InteractionReply, action: ShareDaily) -> None:
        request = reply.request
        (await self.settings.get(request)).check_allows_games(request)
        attempt = await self.presenter.solved(request, self.presenter.daily(action))
        result = await self.presenter.puzzle_views[action.mode].result(attempt)
        await reply.send(shared_card(attempt.daily, request.name, result))

    def _kind(self, mode: str, language: str | None = None) -> PuzzleKind[Any]:
        """The kind for one of the command's modes. A word's default language is the reader's."""
        if mode == Mode.WORDS:
            mode = CodeKind(Variant(Mode.WORDS, language=word_language(language))).mode
        return self.dailies.kinds[mode]

    async def _likeliest(self, request: Request, guess: str | None) -> Daily[Any]:
        """The attempt in progress that suits the guess, or else a new one that does."""
        for daily, _is_set_aside in await self.dailies.in_progress(request):
            if guess is None or takes_guess(daily, guess):
                return daily
        variant = Variant(usual_mode(await self.settings.get(request)), language=word_language())
        if guess:
            variant = await asyncio.to_thread(variant_for, guess, variant.mode, word_language())
        return await self.dailies.due(request, self._kind(variant.mode, variant.language))
