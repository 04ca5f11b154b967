"""A server's daily post. It holds counts and names, and never a guess."""

from collections.abc import Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext
from bot.core.markup import person
from bot.core.zones import ONE_DAY
from bot.features.bulls.views.clues import guesses
from bot.features.daily.actions import OpenTodays
from bot.features.daily.posts import DAILY, Post, Winners
from bot.features.daily.store import DailyCheckers, Result
from bot.features.daily.views.attempt import TODAYS, name_of, todays_checkers
from bot.features.daily.views.checkers import tries
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.game_view import GameViews

_MOST_NAMES = 14
"""In a day's tables. The longest names then fit in Discord's 4,000 characters."""


def post(daily: Post, views: GameViews) -> Card:
    top = [heading("📅 " + _("Daily puzzles, {date}", date=i18n.day(daily.day)))]
    if daily.streak:
        streak = ngettext(
            "This server's streak is **{count} day**.",
            "This server's streak is **{count} days**.",
            daily.streak,
        )
        top.append(f"🔥 {streak}")
    sections = [
        top,
        _last_month(daily, views),
        [f"**{_('Yesterday')}**", *(_tables(daily.yesterdays) or [small(_("Nobody finished."))])],
        [f"**{_('Today')}**", *(_tables(daily.todays) or [small(_("Nobody yet. Be the first!"))])],
    ]
    buttons = [
        OpenTodays(daily.day, mode).button(_(label), ButtonStyle.primary)
        for mode, label in TODAYS.items()
    ]
    buttons.append(todays_checkers(daily.day, ButtonStyle.primary))
    texts = cards.ruled([cards.text(*lines) for lines in sections if lines])
    return Card([cards.panel(cards.BLUE, *texts, *cards.rows(buttons))])


def _tables(results: Sequence[Result]) -> list[str]:
    puzzles = sorted({result.puzzle for result in results}, key=lambda puzzle: puzzle.key)
    lines = []
    for puzzle in puzzles:
        table = [result for result in results if result.puzzle == puzzle]
        shown = table[: max(1, _MOST_NAMES // len(puzzles))]
        if isinstance(puzzle, DailyCheckers):
            name, counted = _("Checkers"), tries
        else:
            name, counted = name_of(puzzle), guesses
        lines.append(small(name))
        for count, level in groupby(shown, key=lambda result: result.solved_in):
            crown = "👑 " if count and count == table[0].solved_in else ""
            people = ", ".join(person(result.user_id, result.name) for result in level)
            lines.append(f"{crown}**{counted(count) if count else _('Gave up')}** · {people}")
        if len(table) > len(shown):
            lines.append("… " + _("{count} more", count=len(table) - len(shown)))
    return lines


def _last_month(daily: Post, views: GameViews) -> list[str]:
    if not daily.last_months:
        return []
    month = i18n.month(daily.day.replace(day=1) - ONE_DAY)
    return [
        "**🏆 " + _("Last month's winners ({month})", month=month) + "**",
        *(_winners(kind, winners, views) for kind, winners in daily.last_months.items()),
    ]


def _winners(kind: str, winners: Winners, views: GameViews) -> str:
    people = ", ".join(person(*each) for each in winners.people)
    if kind == DAILY:
        points = ngettext("{count} point", "{count} points", winners.score)
        return f"📅 {_('Daily')}: {people} · {points}"
    return (
        f"{views[kind].name}: {people} · {ngettext('{count} win', '{count} wins', winners.score)}"
    )
