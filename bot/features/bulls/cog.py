"""`/guess` and `/bulls`: the shared game, duels and the coach."""

import discord
from discord import app_commands

from bot.features.bulls.shared import SharedGame
from bot.features.bulls.views import coach, duel
from bot.features.bulls.views import shared as puzzle
from bot.features.checkers.review import Study
from bot.features.daily import views as daily
from bot.features.daily.service import DailyService
from bot.games.options import DuelOptions
from bot.games.rows import Kind, Slot
from bot.games.service import GameState
from bot.ui import actions, cards
from bot.ui import game_view as games
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import Length, Typed, choices, form_text, rival
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.bulls.codes import Mode, Variant
from engine.bulls.opponent import Skill
from engine.bulls.reading import read_code
from engine.bulls.rules import check_playable
from engine.errors import Refusal

_MODE = "Digits or words"
_LENGTH = "3 to 6 digits, or 4 to 6 letters (default 4)"


class BullsCog(BaseCog):
    group = app_commands.Group(name="bulls", description="Bulls and Cows")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._study = Study(services.resources)
        self._daily = DailyService(services.resources)

    @app_commands.command(description="Guess the secret. Starts a game if none is running")
    @app_commands.describe(guess="Digits such as 1234, or a word such as lamp")
    async def guess(self, interaction: discord.Interaction, guess: Typed) -> None:
        # Anyone can read what was typed off a public answer, even one that is only "thinking…".
        async with answering(interaction, private=True) as reply:
            code = read_code(guess)
            if day := await self._daily.might_be_for(reply.request, code):
                await reply.send(daily.which_game(day, code), private=True)
            else:
                reply.defers_privately = False
                await self.presenter.post(reply, await self.registry.guess(reply.request, code))

    @group.command(description="Start a game of Bulls and Cows for this channel")
    @app_commands.describe(
        mode=_MODE,
        length=_LENGTH,
        repeats="Whether the secret may use a digit or letter twice (default no)",
    )
    @app_commands.choices(mode=choices(Mode))
    async def new(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        length: Length = 4,
        repeats: bool = False,
    ) -> None:
        async with answering(interaction) as reply:
            request = reply.request
            variant = Variant(await self.house.mode(request, mode), length, repeats)
            check_playable(variant)
            occupant = await self.registry.occupant(request, Slot.BULLS)
            if occupant and occupant.kind is Kind.BULLS:
                running = self.registry.puzzles.read(occupant)
                self.registry.puzzles.check_may_stop(request, running)
                await self.registry.puzzles.check_may_start(request)
                await reply.send(puzzle.confirm_replace(running, variant), private=True)
            else:
                await self.presenter.post(
                    reply, await self.registry.puzzles.start(request, variant)
                )

    @group.command(name="duel", description="Set a secret each, and race to find the other's")
    @app_commands.describe(
        opponent="Whom to challenge (default: the bot)",
        mode=_MODE,
        length=_LENGTH,
        level=f"How well the bot guesses (default {Skill.MEDIUM})",
    )
    @app_commands.choices(mode=choices(Mode), level=choices(Skill))
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        mode: str | None = None,
        length: Length = 4,
        level: str = Skill.MEDIUM,
    ) -> None:
        async with answering(interaction) as reply:
            variant = Variant(await self.house.mode(reply.request, mode), length)
            options = DuelOptions(variant=variant, skill=Skill(level))
            state = await self.registry.propose(reply.request, options, rival(reply, opponent))
            await self.presenter.post(reply, state)

    @group.command(description="Show this channel's game again")
    async def show(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state, footer = await self.registry.running(reply.request, Slot.BULLS), Card([])
            if isinstance(state, SharedGame) and reply.may_attach:
                footer = puzzle.every_guess(state)
            await self.presenter.post(reply, state, footer)

    @group.command(description="Get a nudge. Each one is stronger, and the game counts as helped")
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._hint(reply)

    @group.command(description="End this channel's game and see the secret")
    async def giveup(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            state = await self.registry.stoppable(reply.request, Slot.BULLS)
            await reply.send(games.confirm_stop(state, reply.request), private=True)

    @group.command(description="Go through the last game here, guess by guess")
    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.registry.last_played(reply.request, Slot.BULLS)
            await reply.send(await self._review(reply, state))

    @handles(actions.StartBulls)
    async def on_start(self, reply: InteractionReply, action: actions.StartBulls) -> None:
        if action.replacing:
            ended = await self.registry.stop(reply.request, action.replacing)
            await reply.edit(cards.notice("You ended the game."))
            await self.presenter.post(reply, ended)
        variant = Variant(action.mode, action.length, action.repeats)
        await self.presenter.post(reply, await self.registry.puzzles.start(reply.request, variant))

    @handles(actions.OpenGuessForm)
    async def on_open_form(self, reply: InteractionReply, action: actions.OpenGuessForm) -> None:
        variant = await self.registry.variant_to_guess(reply.request, action.game)
        await reply.ask(puzzle.guess_form(action.game, variant))

    @handles(actions.SubmitGuess)
    async def on_guess(self, reply: InteractionReply, action: actions.SubmitGuess) -> None:
        state = await self.registry.guess(reply.request, read_code(form_text(reply)), action.game)
        await self.presenter.post(reply, state)

    @handles(actions.OpenSecretForm)
    async def on_open_secret(self, reply: InteractionReply, action: actions.OpenSecretForm) -> None:
        state = await self.registry.duels.awaiting_secret(reply.request, action.game)
        await reply.ask(duel.secret_form(state))

    @handles(actions.SubmitSecret)
    async def on_secret(self, reply: InteractionReply, action: actions.SubmitSecret) -> None:
        secret = read_code(form_text(reply))
        state = await self.registry.duels.set_secret(reply.request, action.game, secret)
        await self.presenter.update(reply, state)
        await reply.send(duel.secret_is_set(secret), private=True)

    @handles(actions.TakeHint)
    async def on_hint(self, reply: InteractionReply, action: actions.TakeHint) -> None:
        await self._hint(reply, action.game)

    @handles(actions.ReviewGuesses)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewGuesses) -> None:
        card = await self._review(reply, await self.registry.get(action.game))
        await reply.send(card, private=True)

    @handles(actions.PageReview)
    async def on_page(self, reply: InteractionReply, action: actions.PageReview) -> None:
        await reply.edit(await self._review(reply, await self.registry.get(action.game), action))

    async def _hint(self, reply: InteractionReply, game_id: int | None = None) -> None:
        occupant = await self.registry.occupant(reply.request, Slot.BULLS)
        if occupant and self.registry.read(occupant).seat_of(reply.request.user_id):
            raise Refusal("Duels have no hints.")
        state, grade = await self.registry.puzzles.take_hint(reply.request, game_id)
        advice = await self._study.hint(state)
        await reply.send(coach.hint(state, advice, grade, reply.request.user_id))
        await self.presenter.refresh(state.row)

    async def _review(
        self, reply: InteractionReply, state: GameState, page: actions.PageReview | None = None
    ) -> Card:
        """In a duel, a player sees their own guesses, and anyone else the challenger's."""
        user_id = reply.request.user_id
        seat = state.seat_of(user_id)
        page = page or actions.PageReview(state.row.id, seat.number if seat else 1, 0)
        with self.admission.long_job(user_id):
            whole = await self._study.review_guesses(state, page.seat)
        return await self.workers.drawing.run(
            coach.review, whole, page, state.row.ending, may_attach=reply.may_attach
        )
