"""`/guess` and `/bulls`: the shared game, duels, races and the coach."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.core.i18n import _, explain, speaking
from bot.core.server_settings import server_of
from bot.features.bulls import actions
from bot.features.bulls.asking import LANGUAGE, LANGUAGES, MODE, ask_for_code
from bot.features.bulls.coach import Coach
from bot.features.bulls.duel import DuelService
from bot.features.bulls.guessing import Guessing, JustSolved
from bot.features.bulls.race_cog import RaceCog
from bot.features.bulls.shared import SharedGameService
from bot.features.bulls.state import BULLS, Duel, DuelOptions, SharedGame
from bot.features.bulls.views import coach, duel, shared
from bot.features.bulls.views.clues import code
from bot.games.state import GameState
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import Services
from bot.ui.custom_id import Action
from bot.ui.inputs import (
    CLOCK,
    MODES,
    OPEN,
    Length,
    Typed,
    choices,
    form_text,
    number_choices,
    rival,
)
from bot.ui.match_cog import MatchCog
from bot.ui.match_text import CLOCKS, LEVEL_CHOICES
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill
from engine.bulls.rules import check_playable
from engine.errors import N_, Refusal

_LENGTH = N_("3 to 6 digits, 4 to 6 letters, or 4 or 5 pegs (default 4)")


def setup(services: Services) -> None:
    services.cog(BullsCog)


class BullsCog(MatchCog):
    group = app_commands.Group(name="bulls", description=N_("Bulls and Cows"))

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shared = services.add_game(SharedGameService, shared.SharedGameView())
        self._duels = services.add_game(DuelService, duel.DuelView())
        self._race = services.cog(RaceCog)
        self._coach = Coach(services.resources)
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
        length=_LENGTH,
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
        mode=MODE, language=LANGUAGE, length=_LENGTH, minutes=N_("How long it lasts (default 5)")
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

    @group.command(name="duel", description=N_("Set a secret each, and race to find the other's"))
    @app_commands.describe(
        opponent=N_("Whom to challenge (default: the bot)"),
        mode=MODE,
        language=LANGUAGE,
        length=_LENGTH,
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

    @group.command(description=N_("Show this channel's game again"))
    async def show(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state, footer = await self.games.running(reply.request, BULLS), Card([])
            if isinstance(state, SharedGame) and reply.may_attach:
                footer = shared.every_guess(state)
            await self.presenter.post(reply, state, footer)

    @group.command(
        description=N_("Get a nudge. Each one is stronger, and the game counts as helped")
    )
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._hint(reply)

    @group.command(description=N_("End this channel's game and see the secret"))
    async def giveup(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            state = await self.games.stoppable(reply.request, BULLS)
            await reply.send(self.views.of(state).confirm_stop(state, reply.request), private=True)

    @group.command(description=N_("Go through the last game here, guess by guess"))
    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.games.last_played(reply.request, BULLS)
            await reply.send(await self._review(reply, state))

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

    @handles(actions.StartDuel)
    async def on_start_duel(self, reply: InteractionReply, action: actions.StartDuel) -> None:
        options = DuelOptions(
            variant=Variant(action.mode, action.length, language=action.language),
            skill=action.skill,
            open=action.open,
            clock=action.clock,
        )
        await self.propose_in_thread(reply, options, action.opponent)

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
        await self._show_from_keypad(reply, game)

    @handles(actions.SubmitGuess)
    async def on_guess(self, reply: InteractionReply, action: actions.SubmitGuess) -> None:
        await self.guess_in_channel(reply, form_text(reply), action.game)

    @handles(actions.OpenSecretForm)
    async def on_open_secret(self, reply: InteractionReply, action: actions.OpenSecretForm) -> None:
        state = await self._duels.awaiting_secret(reply.request, action.game)
        variant, with_pegs = state.settings.variant, partial(actions.OpenSecretForm, action.game)
        if len(action.pegs) < variant.length:
            await ask_for_code(reply, duel.secret_form(state), variant, action.pegs, with_pegs)
            return
        state = await self._duels.set_secret(reply.request, action.game, action.pegs)
        await reply.edit(duel.secret_is_set(state, reply.request.user_id))
        await self._show_from_keypad(reply, state)

    @handles(actions.SubmitSecret)
    async def on_secret(self, reply: InteractionReply, action: actions.SubmitSecret) -> None:
        state = await self._duels.set_secret(reply.request, action.game, form_text(reply))
        await self.presenter.update(reply, state)
        await reply.send(duel.secret_is_set(state, reply.request.user_id), private=True)

    @handles(actions.TakeHint)
    async def on_hint(self, reply: InteractionReply, action: actions.TakeHint) -> None:
        await self._hint(reply, action.game)

    @handles(actions.ReviewGuesses)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewGuesses) -> None:
        card = await self._review(reply, await self.games.get(action.game))
        await reply.send(card, private=True)

    @handles(actions.PageReview)
    async def on_page(self, reply: InteractionReply, action: actions.PageReview) -> None:
        state = await self.games.get(action.game)
        await reply.edit(await self._review(reply, state, action.seat, action.page))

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

    async def _show_from_keypad(self, reply: InteractionReply, state: GameState) -> None:
        """A running game's card stays where it is, so that the keypad stays under the thumb."""
        if reply.may_post and not state.row.ending:
            await self.presenter.refresh(state.row)
        else:
            await self.presenter.post(reply, state)

    async def _replace(self, reply: InteractionReply, game_id: int) -> None:
        if game_id:
            ended = await self.games.stop(reply.request, game_id)
            await reply.edit(cards.notice(_("You ended the game.")))
            await self.presenter.post(reply, ended)

    async def _hint(self, reply: InteractionReply, game_id: int | None = None) -> None:
        occupant = await self.games.occupant(reply.request, BULLS)
        is_contest = occupant and occupant.kind != SharedGameService.kind
        if occupant and is_contest and self.games.read(occupant).seat_of(reply.request.user_id):
            raise Refusal("Duels and races have no hints.")
        game, grade = await self._shared.take_hint(reply.request, game_id)
        advice = await self._coach.hint(game)
        with speaking(game.row.language):
            card = coach.hint(game, advice, grade, reply.request.user_id)
        await reply.send(card)
        await self.presenter.refresh(game.row)

    async def _review(
        self, reply: InteractionReply, state: GameState, seat: int | None = None, page: int = 0
    ) -> Card:
        """A player sees their own guesses, and anyone else the winner's or the first seat's."""
        user_id, row = reply.request.user_id, state.row
        winners = (each for each in row.seats if each.rank == 1 and each.user_id)
        theirs = state.seat_of(user_id) or next(winners, None) or next(iter(row.seats), None)
        seat = seat or (theirs.number if theirs else 1)
        with self.admission.long_job(user_id):
            whole = await self._coach.review(state, seat)
        turn_to = partial(actions.PageReview, row.id, seat)
        return await self.workers.drawing.run(
            coach.review, whole, row.ending, page, turn_to, may_attach=reply.may_attach
        )


async def _ask_for_guess(reply: InteractionReply, game: SharedGame | Duel, pegs: str = "") -> None:
    game_id, variant = game.row.id, game.settings.variant
    clues = game.clues if isinstance(game, SharedGame) else game.clues_of(reply.request.user_id)
    form = shared.guess_form(game_id, variant, clues)
    await ask_for_code(reply, form, variant, pegs, partial(actions.OpenGuessForm, game_id))
