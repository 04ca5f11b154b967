"""`/bulls duel` and its card, which reveals nothing but feedback until the duel is over."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot.core.i18n import _
from bot.features.bulls.actions import AboutGuessing, OpenNotes, ReviewGuesses
from bot.features.bulls.clues import clue_lines, code, code_form, describe, meaning
from bot.features.bulls.duel_service import Duel, DuelOptions, DuelService
from bot.features.bulls.inputs import (
    Length,
    ask_for_code,
    guess_button,
    show_from_keypad,
    variant_options,
)
from bot.features.bulls.options import requested_variant
from bot.games.state import Ending, Seat
from bot.ui import cards
from bot.ui.actions import Action, GameId
from bot.ui.cards import Card, Display, Item, heading, small
from bot.ui.context import Cog
from bot.ui.games import match_text
from bot.ui.games.match_text import CLOCKS, LEVEL_CHOICES
from bot.ui.games.view import MatchView
from bot.ui.receiving.inputs import CLOCK, OPEN, choices, form_text, number_choices, rival
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.bulls.opponent import Skill
from engine.errors import N_


class OpenSecretForm(Action, tag="secret"):
    game: GameId
    pegs: str = ""


class SetSecret(Action, tag="typed-secret"):
    game: GameId
    secret: str = ""
    """Blank when it comes from the form."""


_MAX_ROWS = 20


class DuelView(MatchView[Duel, DuelOptions]):
    emoji = "⚔️"
    title = N_("Duel")
    review = ReviewGuesses

    def card(self, display: Display, state: Duel) -> Card:
        row = state.row
        secrets = _("Each secret: {description}.", description=describe(state.settings.variant))
        top = cards.text(heading(self.name), secrets, *meaning(state.settings.variant.mode))
        sides = [cards.text(*_side(state, seat)) for seat in row.seats]
        colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(row.ending, cards.GREY)
        words, *buttons = _result(state) if row.ending else _prompt(state)
        return Card([cards.panel(colour, *cards.separated([top, *sides, words]), *buttons)])

    def rules(self, options: DuelOptions) -> list[str]:
        return [
            _(
                "Each of you sets a secret, and guesses the other's: {description}.",
                description=describe(options.variant),
            ),
            *match_text.clock(options.clock),
        ]

    def topic(self, state: Duel) -> Action:
        return AboutGuessing(state.row.id)


def secret_is_set(duel: Duel, user_id: int) -> Card:
    seat = duel.seat_of(user_id)
    assert seat is not None
    secret = code(duel.settings.variant, duel.settings.secrets[seat.number])
    return cards.notice(_("Your secret is {secret}. Only you can see this.", secret=secret))


def _side(duel: Duel, seat: Seat) -> list[str]:
    name, variant = match_text.name(duel.row, seat), duel.settings.variant
    if not duel.has_begun and seat.number in duel.settings.secrets:
        return ["🔒 " + _("{name} has set a secret", name=name)]
    if not duel.has_begun:
        return ["⏳ " + _("{name} has no secret yet", name=name)]
    if duel.row.ending:
        name = _("{name}, guessing {secret}", name=name, secret=code(variant, duel.target(seat)))
    return [
        name,
        *(clue_lines(variant, duel.clues(seat), _MAX_ROWS) or [small(_("No guesses yet"))]),
    ]


def _prompt(duel: Duel) -> list[Item]:
    row, seat = duel.row, duel.seat_to_move
    assert seat is not None
    if duel.bot_to_move:
        return [cards.text(match_text.thinking())]
    name = match_text.name(row, seat)
    buttons = [guess_button(row.id), OpenNotes(row.id).button(_("Notes"))]
    if not duel.has_begun:
        prompt = _("Set a secret for your opponent to guess. Only you will see it.")
        buttons = [OpenSecretForm(row.id).button(_("Set my secret"), ButtonStyle.primary)]
    elif duel.has_solved(row.seats[0]):
        prompt = _("**One last guess to tie,** {name}.", name=name)
    else:
        prompt = _("**Your guess,** {name}.", name=name)
    return [cards.text(prompt, match_text.deadline(row)), *cards.rows(buttons)]


def _result(duel: Duel) -> list[Item]:
    row = duel.row
    review = ReviewGuesses(row.id).button(_("Review"), disabled=not row.moves)
    words = cards.text(match_text.verdict(row), match_text.forfeit(row), *match_text.ratings(row))
    return [words, *cards.rows([match_text.rematch(row), review])]


@dataclass
class DuelCog(Cog):
    duels: DuelService

    @command("Set a secret each, and race to find the other's")
    @app_commands.describe(
        opponent=N_("Who to challenge (default: the bot)"),
        level=N_("How well the bot guesses (default medium)"),
        is_open=OPEN,
        clock=CLOCK,
    )
    @variant_options
    @app_commands.choices(level=choices({each: LEVEL_CHOICES[each] for each in Skill}))
    @app_commands.choices(clock=number_choices(CLOCKS))
    @app_commands.rename(is_open="open")
    async def duel(
        self,
        reply: InteractionReply,
        opponent: discord.User | None = None,
        mode: str | None = None,
        length: Length = 4,
        level: str = Skill.MEDIUM,
        language: str | None = None,
        is_open: bool = False,
        clock: int = 0,
    ) -> None:
        variant = requested_variant(await self.settings.get(reply.request), mode, language, length)
        options = DuelOptions(variant=variant, skill=Skill(level), open=is_open, clock=clock)
        await self.starter.propose(reply, options, rival(reply, opponent))

    @handles(OpenSecretForm)
    async def on_open_secret(self, reply: InteractionReply, action: OpenSecretForm) -> None:
        state = await self.duels.awaiting_secret(reply.request, action.game)
        variant, with_pegs = state.settings.variant, partial(OpenSecretForm, action.game)
        if len(action.pegs) < variant.length:
            form = code_form(SetSecret(action.game), _("Your secret"), variant)
            await ask_for_code(reply, form, variant, action.pegs, with_pegs)
            return
        state = await self.duels.set_secret(reply.request, action.game, action.pegs)
        await reply.edit(secret_is_set(state, reply.request.user_id))
        await show_from_keypad(self.presenter, reply, state)

    @handles(SetSecret)
    async def on_secret(self, reply: InteractionReply, action: SetSecret) -> None:
        text = action.secret or form_text(reply)
        state = await self.duels.set_secret(reply.request, action.game, text)
        await self.presenter.update(reply, state)
        await reply.send(secret_is_set(state, reply.request.user_id), private=True)
