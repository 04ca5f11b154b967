"""`/guess` and `/bulls`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.routing import Typed, choices, form_text, handles
from bot.delivery.answering import answering
from bot.delivery.histories import Histories
from bot.delivery.replies import InteractionReply
from bot.sessions.bulls import BullsSessions
from bot.views import bulls as views
from bot.views import cards
from bot.views.actions import GiveUp, OpenGuessForm, ReplaceBulls, StartBulls, SubmitGuess
from engine.bulls.codes import Mode, Variant
from engine.bulls.rules import check_playable


class Bulls(commands.Cog):
    group = app_commands.Group(name="bulls", description="Bulls and Cows")

    def __init__(self, sessions: BullsSessions, histories: Histories) -> None:
        self._sessions = sessions
        self._histories = histories

    @app_commands.command(description="Guess the secret. Starts a game if none is running")
    @app_commands.describe(guess="Digits such as 1234, or a word such as lamp")
    async def guess(self, interaction: discord.Interaction, guess: Typed) -> None:
        async with answering(interaction) as reply:
            await self._histories.post(reply, await self._sessions.guess(reply.request, guess))

    @group.command(description="Start a game of Bulls and Cows for this channel")
    @app_commands.describe(
        mode="Digits (the default) or words",
        length="3 to 6 digits, or 4 to 6 letters (default 4)",
        repeats="Whether the secret may use a digit or letter twice (default no)",
    )
    @app_commands.choices(mode=choices(Mode))
    async def new(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.DIGITS,
        length: app_commands.Range[int, 3, 6] = 4,
        repeats: bool = False,
    ) -> None:
        async with answering(interaction) as reply:
            variant = Variant(Mode(mode), length, repeats)
            check_playable(variant)
            if await self._sessions.is_running(reply.request):
                running = await self._sessions.endable(reply.request)
                await reply.send(views.confirm_replace(running, variant), private=True)
            else:
                await self._start(reply, variant)

    @group.command(description="Show this channel's game again")
    async def show(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            puzzle = await self._sessions.current(reply.request)
            await self._histories.post(reply, puzzle, attach_all=reply.may_attach)

    @group.command(description="End this channel's game and see the secret")
    async def giveup(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            puzzle = await self._sessions.endable(reply.request)
            await reply.send(views.confirm_give_up(puzzle), private=True)

    @handles(StartBulls)
    async def on_start(self, reply: InteractionReply, action: StartBulls) -> None:
        await self._start(reply, Variant(action.mode, action.length, action.repeats))

    @handles(OpenGuessForm)
    async def on_open_form(self, reply: InteractionReply, action: OpenGuessForm) -> None:
        await reply.ask(views.guess_form(await self._sessions.current(reply.request, action.game)))

    @handles(SubmitGuess)
    async def on_submit(self, reply: InteractionReply, action: SubmitGuess) -> None:
        puzzle = await self._sessions.guess(reply.request, form_text(reply), action.game)
        await self._histories.post(reply, puzzle)

    @handles(GiveUp)
    async def on_give_up(self, reply: InteractionReply, action: GiveUp) -> None:
        await self._give_up(reply, action.game)

    @handles(ReplaceBulls)
    async def on_replace(self, reply: InteractionReply, action: ReplaceBulls) -> None:
        await self._give_up(reply, action.game)
        await self._start(reply, Variant(action.mode, action.length, action.repeats))

    async def _start(self, reply: InteractionReply, variant: Variant) -> None:
        await self._histories.post(reply, await self._sessions.start(reply.request, variant))

    async def _give_up(self, reply: InteractionReply, game_id: int) -> None:
        puzzle = await self._sessions.give_up(reply.request, game_id)
        await reply.edit(cards.notice("You ended the game."))
        await self._histories.post(reply, puzzle)
