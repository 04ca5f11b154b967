"""Builds the services and cogs of Bulls and Cows."""

from functools import partial

from bot.core.i18n import translated
from bot.core.service import Job
from bot.features.bulls.coach import CoachCog
from bot.features.bulls.duel import DuelCog, DuelView
from bot.features.bulls.duel_service import DuelService
from bot.features.bulls.guess import ChannelGuessReader, GuessCog, GuessReader, PrivateGame
from bot.features.bulls.guess_service import GuessService
from bot.features.bulls.head_solve import HeadSolveCog, HeadSolveReader
from bot.features.bulls.head_solve_service import HeadSolveService, OpenClues, expiry_schedule
from bot.features.bulls.help import HELP
from bot.features.bulls.inputs import MODES
from bot.features.bulls.notes import NotesCog
from bot.features.bulls.notes_service import NotesService
from bot.features.bulls.race import RaceCog, RaceView
from bot.features.bulls.race_service import RaceService
from bot.features.bulls.setup import GuessingSetupCog
from bot.features.bulls.shared import GameReplacer, SharedGameCog
from bot.features.bulls.shared_card import SharedGameView, shared_section
from bot.features.bulls.shared_service import SharedGameService
from bot.features.bulls.solver import SecretReader, SolverCog
from bot.features.bulls.stats import guess_chart
from bot.features.bulls.verdict_service import VerdictService
from bot.ui.context import Context
from bot.ui.feature import GAMES_PAGE, Feature, GameKind, Setting, group_commands
from bot.ui.games.standings import game_leaderboard, tally_section
from engine.bulls.codes import Mode
from engine.errors import N_

GAMES = [
    GameKind(SharedGameService, SharedGameView),
    GameKind(DuelService, DuelView),
    GameKind(RaceService, RaceView),
]


def build(context: Context, daily: PrivateGame, daily_clues: OpenClues) -> Feature:
    resources, games = context.resources, context.games
    shared, duels = games.service(SharedGameService), games.service(DuelService)
    races, verdicts = games.service(RaceService), VerdictService(resources)
    guessing, notes = GuessService(resources, games, shared, duels), NotesService(resources)
    head_solves = HeadSolveService(resources, [daily_clues, guessing.contest_clues])
    replacer = GameReplacer(games, shared, context.presenter)

    shared_cog = SharedGameCog(context, shared, replacer)
    race_cog = RaceCog(context, races, replacer, notes)
    solver_cog = SolverCog(context, head_solves, verdicts)
    head_solve_cog = HeadSolveCog(context, head_solves, verdicts)
    coach_cog = CoachCog(context, shared)
    subcommands = [shared_cog, DuelCog(context, duels), race_cog, coach_cog]
    group_commands("bulls", N_("Bulls and Cows"), subcommands)

    return Feature(
        cogs=[
            *subcommands,
            GuessCog(context, guessing, [race_cog, daily]),
            NotesCog(context, guessing, shared, notes),
            GuessingSetupCog(context, shared_cog, race_cog, solver_cog),
            solver_cog,
            head_solve_cog,
        ],
        jobs=[Job(expiry_schedule, head_solve_cog.expire)],
        stats=[
            shared_section,
            *(tally_section(context.views, each.kind) for each in (duels, races)),
            guess_chart,
        ],
        leaderboards=[
            game_leaderboard(duels.kind, "duels", N_("duels"), "`/bulls duel`", is_rated=True),
            game_leaderboard(races.kind, "races", N_("races"), "`/bulls race`"),
            game_leaderboard(shared.kind, "shared", N_("shared games"), "`/guess`"),
        ],
        settings=[
            Setting(
                "mode",
                GAMES_PAGE,
                N_("**Default mode** for Bulls and Cows"),
                partial(translated, MODES),
                Mode.DIGITS,
            )
        ],
        help=[HELP],
        dm_readers=[
            SecretReader(),
            GuessReader(games, context.views),
            HeadSolveReader(head_solves),
            ChannelGuessReader(games),
        ],
    )
