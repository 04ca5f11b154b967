"""`/checkers`, and the buttons under a board."""

from typing import Literal

import discord
from discord import app_commands

from bot.features.checkers.review_cog import Retrospect
from bot.features.checkers.state import Table
from bot.features.checkers.views import game as views
from bot.features.checkers.views.controls import Pick
from bot.features.checkers.views.suggestions import suggest_moves, without_remark
from bot.features.lobby.cog import Seating
from bot.games.matches import seat_of
from bot.games.options import TablePlan
from bot.games.rows import Seat, Slot
from bot.ui import actions, cards
from bot.ui import game_view as games
from bot.ui.answering import answering
from bot.ui.cog import Feature, Kit
from bot.ui.inputs import Typed, choices, rival
from bot.ui.replies import InteractionReply, request_of
from bot.ui.routing import handles
from engine.checkers.levels import Level
from engine.checkers.rules import Corners, Move
from engine.errors import Refusal


class Checkers(Feature):
    group = app_commands.Group(name="checkers", description="Chinese checkers")

    def __init__(self, kit: Kit, seating: Seating, retrospect: Retrospect) -> None:
        super().__init__(kit)
        self._tables = kit.hall.tables
        self._seating = seating
        self._retrospect = retrospect

    @group.command(description="Play Chinese checkers against the bot or your friends")
    @app_commands.describe(
        opponent="Whom to invite (default: the bot)",
        level="How well the bot plays",
        players="2 (the default); 3, 4 or 6 opens a table for friends; 1 is solitaire",
        corners="The side corners: open (the default), pass through only, or closed",
        first="Whether you move first (default yes)",
        hints="Whether hints are allowed between people (default no)",
    )
    @app_commands.choices(level=choices(Level), corners=choices(Corners))
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: str | None = None,
        players: Literal[1, 2, 3, 4, 6] = 2,
        corners: str = Corners.OPEN,
        first: bool = True,
        hints: bool = False,
    ) -> None:
        async with answering(interaction) as reply:
            plan = TablePlan(
                level=await self.house.level(reply.request, level, players),
                players=players,
                corners=Corners(corners),
                first=first,
                hints=hints,
            )
            await self._seating.propose(reply, plan, rival(reply, opponent))

    @group.command(description="Type a move")
    @app_commands.describe(move="From where to where, such as o1-m7")
    async def move(self, interaction: discord.Interaction, move: Typed) -> None:
        async with answering(interaction) as reply:
            typed = without_remark(move)
            await self.displays.post(reply, await self._tables.move(reply.request, typed))

    @move.autocomplete("move")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            table = await self._tables.on_turn(request_of(interaction))
        except Refusal:
            return []
        return suggest_moves(table.game.position, typed)

    @group.command(description="Bring the board to the bottom of the channel")
    @app_commands.describe(text="Draw the board with characters instead of a picture")
    async def show(self, interaction: discord.Interaction, text: bool = False) -> None:
        async with answering(interaction) as reply:
            state = await self.hall.running(reply.request, Slot.CHECKERS)
            if not isinstance(state, Table):  # a lobby
                await self.displays.post(reply, state)
                return
            table = await self._tables.prefer(reply.request, state, as_text=text)
            await self.displays.post(reply, table)
            if table.is_text != text and reply.may_attach:
                copy = await self.workers.drawing.run(views.copy, table, as_text=text)
                await reply.send(copy, private=True)

    @group.command(description="See the engine's move, in private. A win then earns no rating")
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            with self.gate.long_job(reply.request.user_id):
                table, move = await self._tables.hint(reply.request)
            as_text = table.is_text or not reply.may_attach
            card = await self.workers.drawing.run(views.hint, table, move, as_text=as_text)
            await reply.send(card, private=True)

    @group.command(description="Take back your last move. A win then earns no rating")
    async def undo(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            table, seat = await self._tables.undoable(reply.request)
            if len(table.people) > 1:
                await self._ask_to_undo(reply, table, seat)
            else:
                await self.displays.post(reply, await self._tables.undo(table, seat.number))

    @group.command(description="Resign your game")
    async def resign(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            table = await self._tables.current(reply.request)
            seat_of(reply.request, table)
            await reply.send(games.confirm_stop(table, reply.request), private=True)

    @group.command(description="Chart the last game here, and see its three costliest moves")
    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            table = await self.hall.last_played(reply.request, Slot.CHECKERS)
            await self._retrospect.review(reply, table, private=False)

    @group.command(description="Watch the last game here again, as an animation")
    async def replay(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            table = await self.hall.last_played(reply.request, Slot.CHECKERS)
            await self._retrospect.replay(reply, table, private=False)

    @handles(actions.PickMarble)
    async def on_pick(self, reply: InteractionReply, action: actions.PickMarble) -> None:
        table = await self._tables.on_turn(reply.request, action.game, action.revision)
        await self.displays.preview(reply, table, Pick(action.hole, action.page))

    @handles(actions.PutBack)
    async def on_put_back(self, reply: InteractionReply, action: actions.PutBack) -> None:
        table = await self._tables.on_turn(reply.request, action.game, action.revision)
        await self.displays.update(reply, table)

    @handles(actions.MakeMove)
    async def on_move(self, reply: InteractionReply, action: actions.MakeMove) -> None:
        move = str(Move(action.start, action.end))
        table = await self._tables.move(reply.request, move, action.game, action.revision)
        await self.displays.update(reply, table)

    @handles(actions.AnswerUndo)
    async def on_undo(self, reply: InteractionReply, action: actions.AnswerUndo) -> None:
        table, seat = await self._tables.asked_to_undo(reply.request, action.game, action.revision)
        agreed = list(map(int, action.agreed))
        if not action.accept:
            await reply.edit(views.undo_declined(table, seat, is_asker=seat.number == agreed[0]))
        elif seat.number in agreed:
            raise Refusal("It is for the other players to agree.")
        elif any(other != seat and other.number not in agreed for other in table.people):
            await reply.edit(views.undo_request(table, [*agreed, seat.number]))
        else:
            table = await self._tables.undo(table, agreed[0])
            await reply.edit(cards.notice("-# The move was taken back, by agreement."))
            await self.displays.post(reply, table)

    @handles(actions.HandToBot)
    async def on_hand_over(self, reply: InteractionReply, action: actions.HandToBot) -> None:
        table = await self._tables.hand_to_bot(reply.request, action.game, action.corner)
        await reply.edit(cards.notice("I have taken that seat."))
        await self.displays.post(reply, table)

    async def _ask_to_undo(self, reply: InteractionReply, table: Table, asker: Seat) -> None:
        await reply.send(views.undo_request(table, agreed=[asker.number]))
        notifier, record = self.displays.notifier, table.record
        others = [seat.user_id for seat in table.people if seat.user_id and seat != asker]
        if away := [user_id for user_id in others if not notifier.is_watching(record, user_id)]:
            await notifier.replace(reply, record, views.undo_notification(table, asker, away))
