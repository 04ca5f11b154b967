"""The daily checkers puzzle: a private attempt, and a result that is safe to share."""

from functools import partial

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext
from bot.core.markup import countdown, inert
from bot.features.checkers.views.controls import Pick
from bot.features.daily.actions import InDailyCheckers, OpenTodaysCheckers, ShareDailyCheckers
from bot.features.daily.checkers import CheckersAttempt
from bot.features.daily.views.attempt import achievements, todays_checkers
from bot.features.puzzles.actions import NextPuzzle
from bot.features.puzzles.views.puzzle import Frame, puzzle
from bot.ui import cards
from bot.ui.cards import Card, heading, small


def attempt(mine: CheckersAttempt, pick: Pick | None, *, as_text: bool, may_share: bool) -> Card:
    solving = mine.solving
    share = ShareDailyCheckers(mine.day).button(_("Share"), ButtonStyle.success)
    onward = [share] * (may_share and solving.is_solved)
    note = _(
        "Try {number}. Each miss, hint or fresh start adds one.", number=solving.progress.tries
    )
    if mine.day == mine.today:
        footer = _("The next one comes {in_a_while}", in_a_while=countdown(mine.next_at))
        onward.append(NextPuzzle().button(_("More puzzles")))
    else:
        footer = _("This is yesterday's, which you began in time.")
        note = f"{footer} {note}"
        onward.append(todays_checkers(mine.today))
    closing = [*(_achievements(mine) if solving.is_solved else []), small(footer)]
    act = partial(InDailyCheckers, mine.day, solving.progress.revision)
    return puzzle(solving, Frame(_title(mine), act, note, closing, onward), pick, as_text=as_text)


def shared(theirs: CheckersAttempt, name: str) -> Card:
    solved = _("{name} solved it.", name=inert(name))
    words = cards.text(heading(_title(theirs)), solved, *_achievements(theirs))
    play = OpenTodaysCheckers(theirs.day).button(_("Try it"))
    return Card([cards.panel(cards.GREEN, words, *cards.rows([play]))])


def tries(count: int) -> str:
    return ngettext("{count} try", "{count} tries", count)


def _title(mine: CheckersAttempt) -> str:
    return "📅 " + _("Daily checkers, {date}", date=i18n.day(mine.day))


def _achievements(mine: CheckersAttempt) -> list[str]:
    return achievements([f"**{tries(mine.solving.progress.tries)}**"], mine.streak, mine.standing)
