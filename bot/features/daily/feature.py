"""Builds the daily's services and cogs, and declares its jobs and tables."""

from bot.core.service import Job
from bot.features.bulls.guess import PrivateGame
from bot.features.bulls.head_solve_service import OpenClues
from bot.features.bulls.notes_service import NotesService
from bot.features.daily import stats, store
from bot.features.daily.cog import DailyCog
from bot.features.daily.dm import DailyGuessReader
from bot.features.daily.help import HELP
from bot.features.daily.post.cog import PostCog
from bot.features.daily.post.service import PostService
from bot.features.daily.reminders import ReminderCog
from bot.features.daily.reminders_service import ReminderService, reminders_due
from bot.features.daily.service import DailyService
from bot.ui.context import Context
from bot.ui.feature import Feature


def build(context: Context) -> tuple[Feature, PrivateGame, OpenClues]:
    """Return the feature, and what `/guess` and `/solve clues` consult about an open daily."""
    resources = context.resources
    dailies = DailyService(resources)
    post_cog = PostCog(context, PostService(resources))
    daily_cog = DailyCog(context, dailies, NotesService(resources), post_cog.update_posts)
    reminder_cog = ReminderCog(context, ReminderService(resources))
    feature = Feature(
        cogs=[daily_cog, post_cog, reminder_cog],
        jobs=[
            *post_cog.jobs(),
            Job(reminders_due, reminder_cog.send),
            Job(store.mark_expiries, lambda day: resources.database.write(store.delete_marks, day)),
        ],
        before_forgetting=[dailies.before_forgetting],
        dm_readers=[DailyGuessReader(dailies)],
        help=[HELP],
        stats=[stats.section],
        leaderboards=[stats.LEADERBOARD],
    )
    return feature, daily_cog, dailies.open_clues
