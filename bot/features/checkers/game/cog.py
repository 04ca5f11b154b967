"""`/checkers`, and the buttons under a board."""

from dataclasses import dataclass, replace
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.i18n import _, speaking
from bot.core.preferences import PreferencesService
from bot.core.reader_choices import BoardStyle
from bot.core.server_settings import ServerSettingsService
from bot.core.workers import Workers
from bot.features.checkers.board.labels import CORNERS, FINISH, JUMPS
from bot.features.checkers.board.marks import is_taps
from bot.features.checkers.defaults import CheckersDefaults
from bot.features.checkers.game import actions
from bot.features.checkers.game.service import CheckersService
from bot.features.checkers.game.state import CHECKERS, CheckersOptions, CheckersState
from bot.features.checkers.game.views import card as views
from bot.features.checkers.game.views import questions
from bot.features.checkers.game.views.levels import LEVEL_CHOICES
from bot.features.checkers.game.views.suggestions import suggest_moves, without_remark
from bot.features.checkers.levels import level_named
from bot.games.checks import seat_of
from bot.games.registry import GameRegistry
from bot.ui import cards
from bot.ui.display import drawn_on
from bot.ui.games.absentees import Absentees
from bot.ui.games.match_text import CLOCKS
from bot.ui.games.presenter import GamePresenter
from bot.ui.games.starter import GameStarter
from bot.ui.receiving.answering import answering
from bot.ui.receiving.inputs import CLOCK, OPEN, Typed, choices, menu_values, number_choices, rival
from bot.ui.receiving.long_jobs import LongJobs
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.person_reply import PersonReply
from engine.errors import N_, Refusal


@dataclass
class CheckersCog(commands.Cog):
    checkers: CheckersService
    games: GameRegistry
    settings: ServerSettingsService
    preferences: PreferencesService
    starter: GameStarter
    presenter: GamePresenter
    workers: Workers
    long_jobs: LongJobs
    absentees: Absentees

    @app_commands.command(description=N_("Play Chinese checkers against the bot or your friends"))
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
            usual = CheckersDefaults.of(await self.settings.get(reply.request))
            options = CheckersOptions(
                players=players,
                level=level_named(level) if level else usual.level_for(players),
                rules=usual.rules_for(
                    players, corners=corners, jumps=jumps, marbles=marbles, finish=finish
                ),
                first=first,
                hints=hints,
                open=is_open,
                clock=clock,
            )
            await self.starter.propose(reply, options, rival(reply, opponent))

    @app_commands.command(description=N_("Type a move"))
    @app_commands.describe(
        move=N_("From where to where, such as o1-m7, or its buttons, such as A1")
    )
    async def move(self, interaction: discord.Interaction, move: Typed) -> None:
        async with answering(interaction) as reply:
            typed = without_remark(move)
            await self.checkers.check_typed_move_is_clear(reply.request)
            if not is_taps(typed):
                await self.checkers.show_coordinates(reply.request, None)
            await self.presenter.post(reply, await self.checkers.move(reply.request, typed))

    @move.autocomplete("move")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        reply = InteractionReply(interaction)
        try:
            state = await self.checkers.on_turn(reply.request)
        except Refusal:
            return []
        with speaking(reply.language):
            return suggest_moves(state.game.position, typed)

    @app_commands.command(description=N_("Bring the board to the bottom of the channel"))
    @app_commands.describe(
        text=N_("Draw boards with characters from now on, or with pictures again")
    )
    async def show(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        async with answering(interaction) as reply:
            request = reply.request
            if text is not None:
                board = BoardStyle.TEXT if text else BoardStyle.PICTURE
                await self.preferences.change(request.user_id, {"board": board})
                reply.display = replace(reply.display, board=board)
                if not await self.games.occupant(request, CHECKERS):
                    await reply.send(questions.board_chosen(is_text=text), private=True)
                    return
            state = await self.games.running(request, CHECKERS)
            if not state.waits_for(request.user_id):
                state = await self.absentees.remove_from(state) or state
            await self.presenter.post(reply, state)
            public = self.presenter.for_players(reply.display, state)
            if isinstance(state, CheckersState) and public.is_text != reply.display.is_text:
                await reply.send(drawn_on(self.workers.drawing, views.copy, state), private=True)

    @app_commands.command(
        description=N_("See the engine's move, in private. A win then earns no rating")
    )
    async def hint(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await self._hint(reply)

    @app_commands.command(description=N_("Resign your game"))
    async def resign(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            state, _seat = await self.checkers.seated(reply.request, None)
            await self._ask_to_stop(reply, state)

    @handles(actions.PlayCheckers)
    async def on_start(self, reply: InteractionReply, _action: actions.PlayCheckers) -> None:
        settings = await self.settings.get(reply.request)
        await self.starter.propose(reply, self.checkers.usual_options(settings))

    @handles(actions.TapGame)
    async def on_tap(self, reply: PersonReply, action: actions.TapGame) -> None:
        request, game, revision = reply.request, action.game, action.revision
        if action.names_holes:
            await self.checkers.show_coordinates(request, game)
        if action.move:
            state = await self.checkers.move(request, str(action.move), game, revision)
            reply.display = replace(reply.display, tapped_place=action.tapped_place)
        else:
            state = await self.checkers.on_turn(request, game, revision)
        if action.pick:
            await self.presenter.preview(reply, state, views.CheckersView(action.pick))
        elif action.tap == "finish":
            await self._finish(reply, state)
        else:
            await self.presenter.update(reply, state)

    @handles(actions.FinishUnrated)
    async def on_finish_anyway(self, reply: PersonReply, action: actions.FinishUnrated) -> None:
        state = await self.checkers.on_turn(reply.request, action.game, action.revision)
        race = await self.checkers.race_home(reply.request, state)
        state = await self.checkers.finish(reply.request, state, race)
        await reply.edit(questions.played_out())
        await self.presenter.post(reply, state)

    @handles(actions.AskHint)
    async def on_hint(self, reply: PersonReply, action: actions.AskHint) -> None:
        state = await self.checkers.on_turn(reply.request, action.game)
        if state.would_lose_rating_to_help(reply.request.user_id) and not action.is_sure:
            await reply.send(questions.before_hint(state), private=True)
        else:
            await self._hint(reply, action.game, in_place=action.is_sure)

    @handles(actions.AskResign)
    async def on_resign(self, reply: InteractionReply, action: actions.AskResign) -> None:
        """Ask before resigning. For a moderator with no seat, ask before ending the game."""
        request = reply.request
        state = await self.checkers.current(request, action.game)
        if not request.is_moderator:
            seat_of(request, state)
        await self._ask_to_stop(reply, state)

    @handles(actions.PickLevel)
    async def on_level(self, reply: InteractionReply, action: actions.PickLevel) -> None:
        level, state = level_named(menu_values(reply)[0]), await self.games.get(action.game)
        assert isinstance(state, CheckersState)
        if state.row.ending:
            options = self.checkers.options_of(state)
            await self.starter.propose(reply, options.model_copy(update={"level": level}))
        else:
            state = await self.checkers.change_level(reply.request, action.game, level)
            await self.presenter.update(reply, state)

    @handles(actions.HandToBot)
    async def on_hand_over(self, reply: InteractionReply, action: actions.HandToBot) -> None:
        state = await self.checkers.hand_to_bot(reply.request, action.game, action.corner)
        await reply.edit(cards.notice(_("I have taken that seat.")))
        await self.presenter.post(reply, state)

    async def _finish(self, reply: PersonReply, state: CheckersState) -> None:
        with self.long_jobs.one_for(reply.request.user_id):
            race = await self.checkers.race_home(reply.request, state)
        if race.takes_skill and state.would_lose_rating_to_help(reply.request.user_id):
            await reply.send(questions.before_close_finish(state), private=True)
        else:
            state = await self.checkers.finish(reply.request, state, race)
            await self.presenter.update(reply, state, questions.played_out())

    async def _hint(
        self, reply: PersonReply, game_id: int | None = None, *, in_place: bool = False
    ) -> None:
        with self.long_jobs.one_for(reply.request.user_id):
            state, move = await self.checkers.hint(reply.request, game_id)
        drawing = drawn_on(self.workers.drawing, views.hint, state, move)
        await (reply.edit(drawing) if in_place else reply.send(drawing, private=True))

    async def _ask_to_stop(self, reply: InteractionReply, state: CheckersState) -> None:
        self.checkers.check_may_stop(reply.request, state)
        await reply.send(views.CheckersView().confirm_stop(state, reply.request), private=True)
