"""`/checkers`, and the buttons under a board."""

from typing import Literal

import discord
from discord import app_commands

from bot.core.i18n import _, speaking
from bot.core.preferences import PreferencesService
from bot.features.checkers import actions
from bot.features.checkers.review_cog import ReviewCog
from bot.features.checkers.service import CheckersService
from bot.features.checkers.state import CHECKERS, CheckersOptions, CheckersState
from bot.features.checkers.views import game as views
from bot.features.checkers.views import undo as undo_views
from bot.features.checkers.views.controls import Pick
from bot.features.checkers.views.labels import CORNERS, FINISH, JUMPS
from bot.features.checkers.views.suggestions import suggest_moves, without_remark
from bot.games.matches import seat_of
from bot.games.rows import Seat
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cog import Services
from bot.ui.inputs import CLOCK, OPEN, Typed, choices, menu_values, number_choices, rival
from bot.ui.match_cog import MatchCog
from bot.ui.match_text import CLOCKS, LEVEL_CHOICES
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.checkers.levels import Level
from engine.checkers.rules import Move
from engine.errors import N_, Refusal


def setup(services: Services) -> None:
    services.cog(CheckersCog)


class CheckersCog(MatchCog):
    group = app_commands.Group(name="checkers", description=N_("Chinese checkers"))

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._checkers = services.add_game(CheckersService, views.CheckersView())
        self._preferences = PreferencesService(services.resources)
        self._reviews = services.cog(ReviewCog)

    @group.command(description=N_("Play Chinese checkers against the bot or your friends"))
    @app_commands.describe(
        opponent=N_("Whom to invite (default: the bot)"),
        level=N_("How well the bot plays"),
        players=N_("2 (the default); 3, 4 or 6 opens a table for friends; 1 is solitaire"),
        corners=N_("The side corners: open, pass through only, or closed"),
        first=N_("Whether you move first (default yes)"),
        hints=N_("Whether hints are allowed between people (default no)"),
        jumps=N_("Hop over neighbours only, or over distant marbles too"),
        marbles=N_("10 each, or 15 for one or two players"),
        finish=N_("End with the winner, or play on for every place"),
        is_open=OPEN,
        clock=CLOCK,
    )
    @app_commands.choices(
        level=choices(LEVEL_CHOICES),
        corners=choices(CORNERS),
        jumps=choices(JUMPS),
        finish=choices(FINISH),
    )
    @app_commands.choices(clock=number_choices(CLOCKS))
    @app_commands.rename(is_open="open")
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: str | None = None,
        players: Literal[1, 2, 3, 4, 6] = 2,
        corners: str | None = None,
        first: bool = True,
        hints: bool = False,
        jumps: str | None = None,
        marbles: Literal[10, 15] | None = None,
        finish: str | None = None,
        is_open: bool = False,
        clock: int = 0,
    ) -> None:
        async with answering(interaction) as reply:
            options = CheckersOptions.usual(
                await self.settings.get(reply.request),
                players,
                level=level,
                corners=corners,
                jumps=jumps,
                marbles=marbles,
                finish=finish,
                first=first,
                hints=hints,
                open=is_open,
                clock=clock,
            )
            await self.propose(reply, options, rival(reply, opponent))

    @group.command(description=N_("Type a move"))
    @app_commands.describe(
        move=N_("From where to where, such as o1-m7, or its buttons, such as A1")
    )
    async def move(self, interaction: discord.Interaction, move: Typed) -> None:
        async with answering(interaction) as reply:
            typed = without_remark(move)
            await self.presenter.post(reply, await self._checkers.move(reply.request, typed))

    @move.autocomplete("move")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        reply = InteractionReply(interaction)
        try:
            state = await self._checkers.on_turn(reply.request)
        except Refusal:
            return []
        with speaking(reply.language):
            return suggest_moves(state.game.position, typed)

    @group.command(description=N_("Bring the board to the bottom of the channel"))
    @app_commands.describe(
        text=N_("Draw boards with characters from now on, or with pictures again")
    )
    async def show(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        async with answering(interaction) as reply:
            state = await self.games.running(reply.request, CHECKERS)
            if not isinstance(state, CheckersState):  # a lobby
                await self.presenter.post(reply, state)
                return
            if text is not None:
                state = await self._checkers.prefer(reply.request, state.row.id, as_text=text)
            await self.presenter.post(reply, state)
            if text is None:
                text = (await self._preferences.get(reply.request.user_id)).text_board
            if state.is_text != text and reply.may_attach:
                copy = await self.workers.drawing.run(views.copy, state, as_text=text)
                await reply.send(copy, private=True)

    @group.command(description=N_("See the engine's move, in private. A win then earns no rating"))
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await self._hint(reply)

    @group.command(description=N_("Take back your last move. A win then earns no rating"))
    async def undo(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await self._undo(reply)

    @group.command(description=N_("Resign your game"))
    async def resign(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await self._resign(reply)

    @group.command(description=N_("Step through the last game here, and learn from its mistakes"))
    async def review(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.games.last_played(reply.request, CHECKERS)
            await self._reviews.review(reply, state, private=False)

    @group.command(description=N_("Watch the last game here again, as an animation"))
    async def replay(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            state = await self.games.last_played(reply.request, CHECKERS)
            await self._reviews.replay(reply, state, private=False)

    @handles(actions.StartCheckers)
    async def on_start(self, reply: InteractionReply, action: actions.StartCheckers) -> None:
        options = CheckersOptions.usual(await self.settings.get(reply.request), **vars(action))
        if action.in_thread:
            await self.propose_in_thread(reply, options, action.opponent)
        else:
            await self.propose(reply, options)

    @handles(actions.PickMarble)
    async def on_pick(self, reply: InteractionReply, action: actions.PickMarble) -> None:
        state = await self._checkers.on_turn(reply.request, action.game, action.revision)
        await self.presenter.preview(
            reply, state, views.CheckersView(Pick(action.hole, action.page))
        )

    @handles(actions.PutBack)
    async def on_put_back(self, reply: InteractionReply, action: actions.PutBack) -> None:
        state = await self._checkers.on_turn(reply.request, action.game, action.revision)
        await self.presenter.update(reply, state)

    @handles(actions.MakeMove)
    async def on_move(self, reply: InteractionReply, action: actions.MakeMove) -> None:
        move = str(Move(action.start, action.end))
        state = await self._checkers.move(reply.request, move, action.game, action.revision)
        await self.presenter.update(reply, state)

    @handles(actions.OnBoard)
    async def on_board(self, reply: InteractionReply, action: actions.OnBoard) -> None:
        match action.step:
            case "hint":
                await self._hint(reply, action.game)
            case "undo":
                await self._undo(reply, action.game, action.revision)
            case "resign":
                await self._resign(reply, action.game)

    @handles(actions.PickLevel)
    async def on_level(self, reply: InteractionReply, action: actions.PickLevel) -> None:
        level, state = Level(menu_values(reply)[0]), await self.games.get(action.game)
        assert isinstance(state, CheckersState)
        if state.row.ending:
            options = self._checkers.options_of(state)
            await self.propose(reply, options.model_copy(update={"level": level}))
        else:
            state = await self._checkers.change_level(reply.request, action.game, level)
            await self.presenter.update(reply, state)

    @handles(actions.AnswerUndo)
    async def on_undo(self, reply: InteractionReply, action: actions.AnswerUndo) -> None:
        state, seat = await self._checkers.asked_to_undo(
            reply.request, action.game, action.revision
        )
        agreed = list(map(int, action.agreed))
        if not action.accept:
            await reply.edit(undo_views.declined(state, seat, is_asker=seat.number == agreed[0]))
        elif seat.number in agreed:
            raise Refusal("It is for the other players to agree.")
        elif any(other != seat and other.number not in agreed for other in state.people):
            await reply.edit(undo_views.request(state, [*agreed, seat.number]))
        else:
            after = await self._checkers.undo(state, agreed[0])
            await reply.edit(undo_views.agreed(after))
            await self.presenter.post(reply, after, undo_views.taken_back(state, after))

    @handles(actions.HandToBot)
    async def on_hand_over(self, reply: InteractionReply, action: actions.HandToBot) -> None:
        state = await self._checkers.hand_to_bot(reply.request, action.game, action.corner)
        await reply.edit(cards.notice(_("I have taken that seat.")))
        await self.presenter.post(reply, state)

    async def _hint(self, reply: InteractionReply, game_id: int | None = None) -> None:
        with self.admission.long_job(reply.request.user_id):
            state, move = await self._checkers.hint(reply.request, game_id)
        as_text = state.is_text or not reply.may_attach
        card = await self.workers.drawing.run(views.hint, state, move, as_text=as_text)
        await reply.send(card, private=True)

    async def _resign(self, reply: InteractionReply, game_id: int | None = None) -> None:
        state = await self._checkers.current(reply.request, game_id)
        seat_of(reply.request, state)
        self._checkers.check_may_stop(reply.request, state)
        await reply.send(self.views.of(state).confirm_stop(state, reply.request), private=True)

    async def _undo(
        self, reply: InteractionReply, game_id: int | None = None, revision: int | None = None
    ) -> None:
        state, seat = await self._checkers.undoable(reply.request, game_id, revision)
        if len(state.people) > 1:
            await self._ask_to_undo(reply, state, seat)
            return
        after = await self._checkers.undo(state, seat.number)
        show = self.presenter.post if game_id is None else self.presenter.update
        await show(reply, after, undo_views.taken_back(state, after))

    async def _ask_to_undo(
        self, reply: InteractionReply, state: CheckersState, asker: Seat
    ) -> None:
        await reply.send(undo_views.request(state, agreed=[asker.number]))
        notifier, row = self.presenter.notifier, state.row
        others = [seat.user_id for seat in state.people if seat.user_id and seat != asker]
        if away := [user_id for user_id in others if not notifier.is_watching(row, user_id)]:
            await notifier.replace(reply, row, undo_views.notification(state, asker, away))
