"""`/guess` and `/bulls`: starting, showing and guessing at any game of Bulls and Cows."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.core.i18n import _, explain
from bot.core.server_settings import server_of
from bot.features.bulls import actions
from bot.features.bulls.asking import (
    LANGUAGE,
    LANGUAGES,
    LENGTH,
    MODE,
    ask_for_code,
    show_from_keypad,
)
from bot.features.bulls.coach_cog import CoachCog
from bot.features.bulls.duel_cog import DuelCog
from bot.features.bulls.guessing import Guessing, JustSolved
from bot.features.bulls.race_cog import RaceCog
from bot.features.bulls.shared import SharedGameService
from bot.features.bulls.state import BULLS, Duel, SharedGame
from bot.features.bulls.views import shared
from bot.features.bulls.views.clues import code
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.custom_id import Action
from bot.ui.inputs import (
    MODES,
    Length,
    Typed,
    choices,
    form_text,
)
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.rules import check_playable
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(BullsCog)


class BullsCog(BaseCog):
    group = app_commands.Group(name="bulls", description=N_("Bulls and Cows"))

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shared = services.add_game(SharedGameService, shared.SharedGameView())
        services.cog(DuelCog).add_commands(self.group)
        services.cog(CoachCog).add_commands(self.group)
        self._race = services.cog(RaceCog)
        self.guessing = Guessing(services.resources, services.games)
        self.private_games: list[Callable[[InteractionReply, str], Awaitable[bool]]] = [
            self._race.claims
        ]
        """Each is offered a `/guess` before it is made public, and says if it has answered."""

    @app_commands.command(description=N_("Guess the secret. Starts a game if none is running"))
    @app_commands.describe(guess=N_("Digits such as 1234, or a word such as lamp"))
    async def guess(self, interaction: discord.Interaction, guess: Typed) -> None:
        # Anyone can read what was typed off a public answer, even one that is only "thinking…".
        async with answering(interaction, private=True) as reply:
            for claims in self.private_games:
                if await claims(reply, guess):
                    return
            reply.defers_privately = False
            await self.guess_in_channel(reply, guess)

    @group.command(description=N_("Start a game of Bulls and Cows for this channel"))
    @app_commands.describe(
        mode=MODE,
        language=LANGUAGE,
        length=LENGTH,
        repeats=N_("Whether the secret may use a digit or letter twice (default no)"),
    )
    @app_commands.choices(mode=choices(MODES), language=choices(LANGUAGES))
    async def new(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        length: Length = 4,
        repeats: bool = False,
        language: str | None = None,
    ) -> None:
        async with answering(interaction) as reply:
            request = reply.request
            variant = await self.settings.variant(request, mode, language, length, repeats)
            check_playable(variant)
            start = partial(
                actions.StartBulls, variant.mode, length, repeats, language=variant.language
            )
            if not await self._ask_to_replace(reply, start):
                await self.presenter.post(reply, await self._shared.start(request, variant))

    @group.command(description=N_("Race up to 25 people to the same secret"))
    @app_commands.describe(
        mode=MODE, language=LANGUAGE, length=LENGTH, minutes=N_("How long it lasts (default 5)")
    )
    @app_commands.choices(mode=choices(MODES), language=choices(LANGUAGES))
    async def race(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        length: Length = 4,
        language: str | None = None,
        minutes: app_commands.Range[int, 1, 30] = 5,
    ) -> None:
        async with answering(interaction) as reply:
            request = reply.request
            server_of(request)
            variant = await self.settings.variant(request, mode, language, length)
            check_playable(variant)
            start = partial(actions.StartRace, variant.mode, length, minutes, variant.language)
            if not await self._ask_to_replace(reply, start):
                await self.presenter.post(
                    reply, await self._race.races.open(request, variant, minutes)
                )

    @group.command(description=N_("Set a secret for this channel to guess"))
    @app_commands.describe(mode=MODE, language=LANGUAGE)
    @app_commands.choices(mode=choices(MODES), language=choices(LANGUAGES))
    async def host(
        self, interaction: discord.Interaction, mode: str | None = None, language: str | None = None
    ) -> None:
        async with answering(interaction, private=True) as reply:
            await self._shared.check_may_start(reply.request)
            await self._shared.check_may_host(reply.request)
            await reply.ask(
                shared.host_form(
                    Mode(mode) if mode else None, Language(language) if language else None
                )
            )

    @group.command(description=N_("Show this channel's game again"))
    async def show(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state, footer = await self.games.running(reply.request, BULLS), Card([])
            if isinstance(state, SharedGame) and reply.may_attach:
                footer = shared.every_guess(state)
            await self.presenter.post(reply, state, footer)

    @group.command(description=N_("End this channel's game and see the secret"))
    async def giveup(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            state = await self.games.stoppable(reply.request, BULLS)
            await reply.send(self.views.of(state).confirm_stop(state, reply.request), private=True)

    async def guess_in_channel(
        self, reply: InteractionReply, text: str, game_id: int | None = None
    ) -> None:
        try:
            state = await self.guessing.guess(reply.request, text, game_id)
        except JustSolved as late:
            card = cards.notice(explain(late), shared.play_again(late.variant))
            await reply.send(card, private=True)
        else:
            await self.presenter.post(reply, state)

    @handles(actions.StartBulls)
    async def on_start(self, reply: InteractionReply, action: actions.StartBulls) -> None:
        await self._replace(reply, action.replacing)
        variant = Variant(action.mode, action.length, action.repeats, action.language)
        await self.presenter.post(reply, await self._shared.start(reply.request, variant))

    @handles(actions.StartRace)
    async def on_start_race(self, reply: InteractionReply, action: actions.StartRace) -> None:
        await self._replace(reply, action.replacing)
        variant = Variant(action.mode, action.length, language=action.language)
        race = await self._race.races.open(reply.request, variant, action.minutes)
        await self.presenter.post(reply, race)

    @handles(actions.SubmitHosted)
    async def on_hosted(self, reply: InteractionReply, action: actions.SubmitHosted) -> None:
        text, mode, language = form_text(reply), action.mode or None, action.language or None
        await self.presenter.post(
            reply, await self._shared.host(reply.request, text, mode, language)
        )

    @handles(actions.OpenGuessForm)
    async def on_open_form(self, reply: InteractionReply, action: actions.OpenGuessForm) -> None:
        game = await self.guessing.open_to(reply.request, action.game)
        if len(action.pegs) < game.settings.variant.length:
            await _ask_for_guess(reply, game, action.pegs)
            return
        game = await self.guessing.guess(reply.request, action.pegs, action.game)
        if game.row.ending:
            await reply.edit(cards.notice(code(game.settings.variant, action.pegs)))
        else:
            await _ask_for_guess(reply, game)
        await show_from_keypad(self.presenter, reply, game)

    @handles(actions.SubmitGuess)
    async def on_guess(self, reply: InteractionReply, action: actions.SubmitGuess) -> None:
        await self.guess_in_channel(reply, form_text(reply), action.game)

    async def _ask_to_replace(
        self, reply: InteractionReply, start: Callable[[int], Action]
    ) -> bool:
        """Ask before ending the shared game that is in the way, and say whether there is one."""
        occupant = await self.games.occupant(reply.request, BULLS)
        if occupant is None or occupant.kind != SharedGameService.kind:
            return False
        running = self._shared.read(occupant)
        self._shared.check_may_stop(reply.request, running)
        await self._shared.check_may_start(reply.request)
        await reply.send(shared.confirm_replace(running, start(occupant.id)), private=True)
        return True

    async def _replace(self, reply: InteractionReply, game_id: int) -> None:
        if game_id:
            ended = await self.games.stop(reply.request, game_id)
            await reply.edit(cards.notice(_("You ended the game.")))
            await self.presenter.post(reply, ended)


async def _ask_for_guess(reply: InteractionReply, game: SharedGame | Duel, pegs: str = "") -> None:
    game_id, variant = game.row.id, game.settings.variant
    clues = game.clues if isinstance(game, SharedGame) else game.clues_of(reply.request.user_id)
    form = shared.guess_form(game_id, variant, clues)
    await ask_for_code(reply, form, variant, pegs, partial(actions.OpenGuessForm, game_id))
