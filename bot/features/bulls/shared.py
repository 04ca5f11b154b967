"""The commands and buttons that start, show and end a shared game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from discord import app_commands

from bot.core.i18n import _
from bot.core.request import Request
from bot.features.bulls.inputs import LANGUAGE, LANGUAGES, MODE, MODES, Length, variant_options
from bot.features.bulls.options import BULLS, requested_variant
from bot.features.bulls.shared_card import (
    HostSecret,
    StartShared,
    confirm_replace,
    every_guess,
    host_form,
)
from bot.features.bulls.shared_service import SharedGame, SharedGameService
from bot.games.registry import GameRegistry
from bot.games.state import GameState
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import NOTHING
from bot.ui.context import Cog
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.inputs import choices, form_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.rules import check_playable
from engine.errors import N_, Refusal


@dataclass(frozen=True)
class GameReplacer:
    games: GameRegistry
    shared: SharedGameService
    presenter: GamePresenter

    async def confirm_if_occupied(self, reply: PersonReply, start: Callable[[int], Action]) -> bool:
        """Ask before ending a shared game that is in the way, and return whether there is one."""
        occupant = await self.games.occupant(reply.request, BULLS)
        if occupant is None or occupant.kind != SharedGameService.kind:
            return False
        running = self.shared.read(occupant)
        self.shared.check_may_stop(reply.request, running)
        await self.shared.check_may_start(reply.request)
        await reply.send(confirm_replace(running, start(occupant.id)), private=True)
        return True

    async def end(self, reply: PersonReply, game_id: int) -> None:
        ended = await self.games.stop(reply.request, game_id)
        await reply.edit(cards.notice(_("You ended the game.")))
        await self.presenter.post(reply, ended)


@dataclass
class SharedGameCog(Cog):
    shared: SharedGameService
    replacer: GameReplacer

    @command("Start a game of Bulls and Cows for this channel")
    @app_commands.describe(
        repeats=N_("Whether the secret may use a digit or letter twice (default no)")
    )
    @variant_options
    async def new(
        self,
        reply: InteractionReply,
        mode: str | None = None,
        length: Length = 4,
        repeats: bool = False,
        language: str | None = None,
    ) -> None:
        settings = await self.settings.get(reply.request)
        await self.start(reply, requested_variant(settings, mode, language, length, repeats))

    @command("Set a secret for this channel to guess", private=True)
    @app_commands.describe(mode=MODE, language=LANGUAGE)
    @app_commands.choices(mode=choices(MODES), language=choices(LANGUAGES))
    async def host(
        self, reply: InteractionReply, mode: str | None = None, language: str | None = None
    ) -> None:
        action = HostSecret(Mode(mode) if mode else "", Language(language) if language else "")
        await self.on_host(reply, action)

    @command("Show this channel's game again")
    async def show(self, reply: InteractionReply) -> None:
        state, footer = await self._to_show(reply.request), NOTHING
        if isinstance(state, SharedGame) and reply.display.may_attach:
            footer = every_guess(state)
        await self.presenter.post(reply, state, footer)

    @command("End this channel's game and see the secret", private=True)
    async def giveup(self, reply: InteractionReply) -> None:
        state = await self.games.stoppable(reply.request, BULLS)
        await reply.send(self.views.of(state).confirm_stop(state, reply.request), private=True)

    async def start(self, reply: InteractionReply, variant: Variant) -> None:
        """Start a shared game, or ask first if it would end another."""
        check_playable(variant)
        if not await self.replacer.confirm_if_occupied(reply, partial(StartShared, variant)):
            await self.presenter.post(reply, await self.shared.start(reply.request, variant))

    async def _offers_to_replace(self, reply: PersonReply, variant: Variant) -> bool:
        """Ask whether to end the game that is in the way, unless it is theirs to join instead."""
        row = await self.games.occupant(reply.request, BULLS)
        if row and (row.moves or row.started_by == reply.request.user_id):
            with suppress(Refusal):  # they may not end it
                return await self.replacer.confirm_if_occupied(reply, partial(StartShared, variant))
        return False

    async def _to_show(self, request: Request) -> GameState:
        """Return the running game, or else a finished one with too many guesses for its card."""
        if not await self.games.occupant(request, BULLS):
            with suppress(Refusal):
                last = await self.games.last_played(request, BULLS)
                if isinstance(last, SharedGame) and every_guess(last) is not NOTHING:
                    return last
        return await self.games.running(request, BULLS)

    @handles(StartShared)
    async def on_start(self, reply: PersonReply, action: StartShared) -> None:
        if action.replacing:
            await self.replacer.end(reply, action.replacing)
        elif await self._offers_to_replace(reply, action.variant):
            return
        await self.presenter.post(reply, await self.shared.start(reply.request, action.variant))

    @handles(HostSecret)
    async def on_host(self, reply: InteractionReply, action: HostSecret) -> None:
        if reply.is_submission:
            text, mode, language = form_text(reply), action.mode or None, action.language or None
            game = await self.shared.host(reply.request, text, mode, language)
            await self.presenter.post(reply, game)
        else:
            await self.shared.check_may_start(reply.request)
            await self.shared.check_may_host(reply.request)
            await reply.ask(host_form(action))
