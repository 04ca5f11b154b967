"""Builds Bulls and Cows, and declares what it brings."""

from functools import partial

from bot.core.i18n import translated
from bot.core.jobs import Job
from bot.features.bulls.coach.cog import CoachCog
from bot.features.bulls.coach.service import Coach
from bot.features.bulls.duel.cog import DuelCog
from bot.features.bulls.duel.service import DuelService
from bot.features.bulls.duel.views import DuelView
from bot.features.bulls.guessing.cog import GuessCog, PrivateGame
from bot.features.bulls.guessing.dm import GuessReader
from bot.features.bulls.guessing.service import Guessing
from bot.features.bulls.head_solve.cog import HeadSolveCog
from bot.features.bulls.head_solve.dm import HeadSolveReader
from bot.features.bulls.head_solve.service import HeadSolveService
from bot.features.bulls.head_solve.store import endings
from bot.features.bulls.help import HELP
from bot.features.bulls.options import MODES
from bot.features.bulls.race.cog import RaceCog
from bot.features.bulls.race.service import RaceService
from bot.features.bulls.race.views import RaceView
from bot.features.bulls.setup.cog import GuessingSetupCog
from bot.features.bulls.shared.cog import SharedGameCog
from bot.features.bulls.shared.replacing import Replacer
from bot.features.bulls.shared.service import SharedGameService
from bot.features.bulls.shared.views import SharedGameView
from bot.features.bulls.solver.cog import SolverCog
from bot.features.bulls.solver.dm import SecretReader
from bot.features.bulls.stats import guess_chart
from bot.ui.common import Common
from bot.ui.feature import GAMES_PAGE, Feature, GameKind, Setting, group_commands
from bot.ui.games.standings import game_leaderboard, tally_section
from engine.bulls.codes import Mode
from engine.errors import N_


def build(common: Common, coach: Coach, daily: PrivateGame) -> Feature:
    resources, games, presenter = common.resources, common.games, common.presenter
    settings, starter, long_jobs = common.settings, common.starter, common.long_jobs
    shared = SharedGameService(resources, games.kinds)
    duels = DuelService(resources, games.kinds)
    races = RaceService(resources, games.kinds)
    guessing = Guessing(resources, games, shared, duels)
    head_solves = HeadSolveService(resources)
    replacer = Replacer(games, shared, presenter)

    race_cog = RaceCog(races, replacer, settings, games, starter, presenter)
    head_solve_cog = HeadSolveCog(head_solves, common.conversations, common.preferences)
    shared_cog = SharedGameCog(shared, replacer, settings, games, common.views, presenter)
    solver_cog = SolverCog(head_solves, settings, resources.workers, long_jobs)
    subcommands = [
        shared_cog,
        DuelCog(duels, settings, starter, presenter),
        race_cog,
        CoachCog(coach, shared, games, presenter, resources.workers, long_jobs),
    ]
    group_commands("bulls", N_("Bulls and Cows"), subcommands)
    kinds = [
        GameKind(shared, SharedGameView()),
        GameKind(duels, DuelView()),
        GameKind(races, RaceView()),
    ]
    return Feature(
        cogs=[
            *subcommands,
            GuessCog(guessing, [race_cog, daily], presenter),
            GuessingSetupCog(shared_cog, solver_cog, replacer, starter),
            solver_cog,
            head_solve_cog,
        ],
        games=kinds,
        jobs=[Job(endings, head_solve_cog.expire)],
        personal_tables=["guess_counts", "head_solves"],
        stats=[*map(tally_section, kinds), guess_chart],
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
        dm_readers=[SecretReader(), GuessReader(games, common.views), HeadSolveReader(head_solves)],
    )
