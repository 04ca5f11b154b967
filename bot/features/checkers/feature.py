"""Builds Chinese checkers, and declares what it brings."""

from bot.features.checkers.game.cog import CheckersCog
from bot.features.checkers.game.dm import MoveReader, PracticeReader
from bot.features.checkers.game.service import CheckersService
from bot.features.checkers.game.views.card import CheckersView
from bot.features.checkers.help import HELP
from bot.features.checkers.lessons.cog import LessonCog
from bot.features.checkers.puzzles.cog import PuzzleCog
from bot.features.checkers.puzzles.service import PuzzleService, Reserved
from bot.features.checkers.review.cog import ReviewCog
from bot.features.checkers.review.service import Reviewer
from bot.features.checkers.settings import menus
from bot.features.checkers.setup.cog import CheckersSetupCog
from bot.features.checkers.stats import puzzle_section, solitaire_section
from bot.features.checkers.undo.cog import UndoCog
from bot.ui.common import Common
from bot.ui.feature import Feature, GameKind, group_commands
from bot.ui.games.standings import game_leaderboard, tally_section
from engine.errors import N_


def build(common: Common, reserved_puzzles: Reserved) -> Feature:
    resources, games, presenter = common.resources, common.games, common.presenter
    workers, long_jobs = resources.workers, common.long_jobs
    checkers = CheckersService(resources, games.kinds)
    game_cog = CheckersCog(
        checkers,
        games,
        common.settings,
        common.preferences,
        common.starter,
        presenter,
        workers,
        long_jobs,
        common.absentees,
    )
    cogs = [
        game_cog,
        CheckersSetupCog(common.starter),
        UndoCog(checkers, presenter),
        ReviewCog(Reviewer(resources), games, workers, long_jobs),
        PuzzleCog(PuzzleService(resources, reserved_puzzles), workers),
        LessonCog(workers),
    ]
    group_commands("checkers", N_("Chinese checkers"), cogs)
    kind = GameKind(checkers, CheckersView())
    leaderboard = game_leaderboard(
        checkers.kind, "checkers", N_("checkers"), "`/checkers play`", is_rated=True
    )
    return Feature(
        cogs=cogs,
        games=[kind],
        personal_tables=["solitaires", "checkers_strengths", "puzzle_attempts", "puzzle_records"],
        stats=[tally_section(kind), solitaire_section, puzzle_section],
        leaderboards=[leaderboard],
        settings=menus(),
        help=[HELP],
        dm_readers=[MoveReader(games), PracticeReader()],
    )
