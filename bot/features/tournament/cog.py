"""`/tournament`, its setup panel, and the buttons on its card."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Literal

from discord import app_commands

from bot.core import zones
from bot.core.i18n import _, ngettext, translated, use_language
from bot.core.request import Request
from bot.core.servers import ServerSettings, server_of
from bot.features.bulls.duel_service import DuelOptions
from bot.features.bulls.inputs import MODES, Length, variant_options
from bot.features.bulls.options import requested_variant
from bot.features.bulls.race_service import RaceOptions
from bot.features.checkers.labels import CORNERS, JUMPS
from bot.features.checkers.options import CheckersDefaults
from bot.features.checkers.setup import house_rule_menus
from bot.features.checkers.state import CheckersOptions
from bot.features.tournament.formats import DEFAULT_RACES, format_of
from bot.features.tournament.service import TOURNAMENT, TournamentService
from bot.features.tournament.start_time import read_start, suggest_starts
from bot.features.tournament.state import MOST_ROUNDS
from bot.features.tournament.views import JoinTournament, LeaveTournament, StartTournament
from bot.games.options import GameOptions
from bot.games.service import SlotOccupied
from bot.ui import cards
from bot.ui.cards import Card
from bot.ui.client import Interaction
from bot.ui.context import Cog
from bot.ui.drafts import Draft, clock_labels
from bot.ui.games.match_text import CLOCKS
from bot.ui.guide import FRIENDS
from bot.ui.receiving.inputs import FreeText, choices, menu_values, number_choices
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from bot.ui.sending.threads import may_open_thread
from engine.errors import N_, Refusal

_GAMES = {"races": N_("races"), "duels": N_("duels"), "checkers": N_("checkers")}
_NAMES = {"race": "races", "duel": "duels", "checkers": "checkers"}
"""Each kind of game's name in the `game` option."""
_OPTIONS = {
    "races": {"mode", "length", "language", "minutes"},
    "duels": {"mode", "length", "language", "clock"},
    "checkers": {"clock", "corners", "jumps", "marbles", "hints"},
}
_DEFAULT_CLOCK = 2


class TournamentDraft(Draft, tag="draft-tournament"):
    rounds: int
    """Zero for the default number."""
    options: GameOptions


def new_draft(settings: ServerSettings) -> TournamentDraft:
    return TournamentDraft(0, _game_options("races", settings))


@dataclass
class TournamentCog(Cog):
    tournaments: TournamentService

    @command("Hold a tournament of races, duels or checkers")
    @app_commands.describe(
        game=N_("What to play (default races)"),
        rounds=N_("How many rounds (default 5 races, or enough to find a winner)"),
        starts=N_("When to start automatically, such as 20:00, 8pm, in 2h or friday 20:00"),
        minutes=N_("How many minutes each race lasts (default 5)"),
        clock=N_("The time for each turn in duels and checkers (default 2 minutes)"),
        corners=N_("The side corners: open, pass through only, or closed"),
        jumps=N_("Hop over neighbours only, or over distant marbles too"),
        marbles=N_("10 each, or 15 for one or two players"),
        hints=N_("Whether hints are allowed between people (default no)"),
    )
    @variant_options
    @app_commands.choices(game=choices(_GAMES), corners=choices(CORNERS), jumps=choices(JUMPS))
    @app_commands.choices(clock=number_choices(CLOCKS))
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def tournament(
        self,
        reply: InteractionReply,
        game: str = "races",
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        starts: FreeText | None = None,
        mode: str | None = None,
        length: Length | None = None,
        language: str | None = None,
        minutes: app_commands.Range[int, 1, 30] | None = None,
        clock: int | None = None,
        corners: str | None = None,
        jumps: str | None = None,
        marbles: Literal[10, 15] | None = None,
        hints: bool | None = None,
    ) -> None:
        options = _game_options(
            game,
            await self.settings.get(reply.request),
            mode=mode,
            length=length,
            language=language,
            minutes=minutes,
            clock=clock,
            corners=corners,
            jumps=jumps,
            marbles=marbles,
            hints=hints,
        )
        await self._open(reply, options, rounds, starts)

    @tournament.autocomplete("starts")
    async def suggest_start(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        reply = InteractionReply(interaction)
        with use_language(reply.language):
            return suggest_starts(typed, await self._local_now(reply.request))

    async def _local_now(self, request: Request) -> datetime:
        """Return the time in the server's zone, or else the user's, or else UTC."""
        server, own = await self.settings.get(request), await self.preferences.get(request.user_id)
        return self.context.clock.now().astimezone(zones.zone(server.timezone or own.timezone))

    @handles(TournamentDraft)
    async def on_draft(self, reply: InteractionReply, draft: TournamentDraft) -> None:
        if draft.is_final:
            await self._open(reply, draft.options, draft.rounds or None)
        elif draft.step in ("game", "mode"):  # on which the other options depend
            chosen = draft.values | {draft.step: menu_values(reply)[0]}
            game, settings = _NAMES[chosen["game"]], await self.settings.get(reply.request)
            kept = {name: chosen.get(name) or None for name in _OPTIONS[game] & {"mode", "clock"}}
            options = _game_options(game, settings, **kept)
            await reply.privately(_setup_panel(TournamentDraft(draft.rounds, options)))
        else:
            await reply.privately(_setup_panel(draft.with_choice(reply)))

    @handles(JoinTournament)
    async def on_join(self, reply: InteractionReply, action: JoinTournament) -> None:
        tournament = await self.tournaments.join(reply.request, action.game)
        await self.presenter.update(reply, tournament)
        if tournament.uses_threads and tournament.unfinished:
            await reply.send(cards.notice(_("You're in, starting next round.")), private=True)

    @handles(LeaveTournament)
    async def on_leave(self, reply: InteractionReply, action: LeaveTournament) -> None:
        tournament, has_left = await self.tournaments.leave_unless_playing(
            reply.request, action.game
        )
        if has_left:
            await self.presenter.update(reply, tournament)
        else:
            question = self.views.of(tournament).confirm_stop(tournament, reply.request)
            await reply.send(question, private=True)

    @handles(StartTournament)
    async def on_start(self, reply: InteractionReply, action: StartTournament) -> None:
        await self.presenter.update(reply, await self.tournaments.start(reply.request, action.game))

    async def _open(
        self,
        reply: InteractionReply,
        options: GameOptions,
        rounds: int | None = None,
        starts: str | None = None,
    ) -> None:
        request = reply.request
        server_of(request)
        uses_threads = format_of(options).uses_threads
        if not reply.may_post:
            raise Refusal("I need permission to send messages here to run a tournament.")
        if uses_threads and not may_open_thread(reply):
            raise Refusal(
                "Each of those games needs a thread, and I can't open one here. Use a text channel "
                "where I have **Create Public Threads** and **Send Messages in Threads**, or play "
                "races."
            )
        starts_at = read_start(starts, await self._local_now(request)) if starts else None
        rounds = rounds if uses_threads else rounds or DEFAULT_RACES
        try:
            tournament = await self.tournaments.open(request, options, rounds, starts_at)
        except SlotOccupied:
            if row := await self.games.occupant(request, TOURNAMENT):  # its card may be deleted
                self.context.background.start(partial(self.presenter.refresh, row.id, force=True))
            raise
        await self.presenter.post(reply, tournament)


def _game_options(game: str, server: ServerSettings, **given: Any) -> GameOptions:  # noqa: ANN401
    """Build the options for a tournament's games, from those given and the server's defaults."""
    given = {name: value for name, value in given.items() if value is not None}
    for option in given.keys() - _OPTIONS[game]:
        raise Refusal(
            "{option} doesn't apply to this game. Use it with {games}.",
            option=f"`{option}`",
            games=" · ".join(f"`game:{each}`" for each in _OPTIONS if option in _OPTIONS[each]),
        )
    clock, minutes = given.pop("clock", _DEFAULT_CLOCK), given.pop("minutes", 5)
    if game == "checkers":
        hints = given.pop("hints", False)
        rules = CheckersDefaults.of(server).rules_for(2, **given)
        return CheckersOptions(rules=rules, hints=hints, clock=clock)
    variant = requested_variant(server, **given)
    if game == "duels":
        return DuelOptions(variant=variant, clock=clock)
    return RaceOptions(variant=variant, minutes=minutes, has_next_round=False)


def _setup_panel(draft: TournamentDraft) -> Card:
    games = {kind: _(_GAMES[name]) for kind, name in _NAMES.items()}
    rounds = {0: _("Default number of rounds")} | {
        count: ngettext("{count} round", "{count} rounds", count)
        for count in range(1, MOST_ROUNDS + 1)
    }
    menus = [draft.menu("game", games), draft.menu("rounds", rounds)]
    if isinstance(draft.options, CheckersOptions):
        menus += house_rule_menus(draft, players=2)
    else:
        menus.append(draft.menu("mode", translated(MODES)))
    if draft.options.clock:
        clocks = {minutes: label for minutes, label in clock_labels().items() if minutes}
        menus.append(draft.menu("clock", clocks))
    return draft.panel(f"🏆 {_('Tournament')}", menus, FRIENDS, invites=False)
