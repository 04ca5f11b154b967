"""`/bulls duel`, and setting its secrets."""

from functools import partial

import discord
from discord import app_commands

from bot.features.bulls import actions
from bot.features.bulls.asking import (
    LANGUAGE,
    LANGUAGES,
    LENGTH,
    MODE,
    ask_for_code,
    show_from_keypad,
)
from bot.features.bulls.duel import DuelService
from bot.features.bulls.state import DuelOptions
from bot.features.bulls.views import duel
from bot.ui.answering import answering
from bot.ui.cog import Services
from bot.ui.inputs import (
    CLOCK,
    MODES,
    OPEN,
    Length,
    choices,
    form_text,
    number_choices,
    rival,
)
from bot.ui.match_cog import MatchCog
from bot.ui.match_text import CLOCKS, LEVEL_CHOICES
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.bulls.codes import Variant
from engine.bulls.opponent import Skill
from engine.errors import N_


class DuelCog(MatchCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._duels = services.add_game(DuelService, duel.DuelView())

    def add_commands(self, group: app_commands.Group) -> None:
        group.command(
            name="duel", description=N_("Set a secret each, and race to find the other's")
        )(self.challenge)

    @app_commands.describe(
        opponent=N_("Whom to challenge (default: the bot)"),
        mode=MODE,
        language=LANGUAGE,
        length=LENGTH,
        level=N_("How well the bot guesses (default medium)"),
        is_open=OPEN,
        clock=CLOCK,
    )
    @app_commands.choices(
        mode=choices(MODES),
        language=choices(LANGUAGES),
        level=choices({each: LEVEL_CHOICES[each] for each in Skill}),
    )
    @app_commands.choices(clock=number_choices(CLOCKS))
    @app_commands.rename(is_open="open")
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        mode: str | None = None,
        length: Length = 4,
        level: str = Skill.MEDIUM,
        language: str | None = None,
        is_open: bool = False,
        clock: int = 0,
    ) -> None:
        async with answering(interaction) as reply:
            variant = await self.settings.variant(reply.request, mode, language, length)
            options = DuelOptions(variant=variant, skill=Skill(level), open=is_open, clock=clock)
            await self.propose(reply, options, rival(reply, opponent))

    @handles(actions.StartDuel)
    async def on_start_duel(self, reply: InteractionReply, action: actions.StartDuel) -> None:
        options = DuelOptions(
            variant=Variant(action.mode, action.length, language=action.language),
            skill=action.skill,
            open=action.open,
            clock=action.clock,
        )
        await self.propose_in_thread(reply, options, action.opponent)

    @handles(actions.OpenSecretForm)
    async def on_open_secret(self, reply: InteractionReply, action: actions.OpenSecretForm) -> None:
        state = await self._duels.awaiting_secret(reply.request, action.game)
        variant, with_pegs = state.settings.variant, partial(actions.OpenSecretForm, action.game)
        if len(action.pegs) < variant.length:
            await ask_for_code(reply, duel.secret_form(state), variant, action.pegs, with_pegs)
            return
        state = await self._duels.set_secret(reply.request, action.game, action.pegs)
        await reply.edit(duel.secret_is_set(state, reply.request.user_id))
        await show_from_keypad(self.presenter, reply, state)

    @handles(actions.SubmitSecret)
    async def on_secret(self, reply: InteractionReply, action: actions.SubmitSecret) -> None:
        state = await self._duels.set_secret(reply.request, action.game, form_text(reply))
        await self.presenter.update(reply, state)
        await reply.send(duel.secret_is_set(state, reply.request.user_id), private=True)
