"""A server's daily post."""

from collections import defaultdict
from collections.abc import Sequence

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext
from bot.core.markup import person
from bot.core.zones import ONE_DAY
from bot.features.daily.attempts.streaks import is_milestone
from bot.features.daily.attempts.views import TODAYS, milestone, todays_button
from bot.features.daily.post.actions import AllResults
from bot.features.daily.post.service import DAILY, Post
from bot.features.daily.post.state import DayResult, PuzzleTable
from bot.features.daily.post.views import lines
from bot.features.daily.post.views.lines import Line, NameLine
from bot.features.daily.post.views.picture import results_picture
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.display import Display
from bot.ui.games.view import GameViews

_ROOM = 3800
"""Characters. Discord allows 4,000, and may count an emoji as two."""


def post_card(display: Display, post: Post, games: GameViews) -> Card:
    has_picture = display.may_attach and bool(post.yesterdays)
    if has_picture:
        yesterday = lines.crown_lines(post.yesterdays)
    else:
        yesterday = lines.table_lines(post.yesterdays) or [small(_("Nobody finished."))]
    today = lines.table_lines(post.todays) or [small(_("Nobody yet. Be the first!"))]
    *above, below = lines.fitted(
        [
            _top(post),
            _last_month(post, games),
            [f"**{_('Yesterday')}**", *yesterday, *_milestones(post.yesterdays)],
            [f"**{_('Today')}**", *today, *_milestones(post.todays)],
        ],
        _ROOM,
    )
    buttons = [todays_button(post.day, mode, ButtonStyle.primary) for mode in TODAYS]
    controls = cards.rows([*buttons, AllResults(post.day).button(_("All results"))])
    if not has_picture:
        return Card([cards.panel(cards.BLUE, *cards.sections(*above, below), *controls)])
    return (
        Card([cards.panel(cards.BLUE, *cards.sections(*above))])
        + results_picture(post.day - ONE_DAY, post.yesterdays)
        + Card([cards.panel(cards.BLUE, cards.text(*below), *controls)])
    )


def _top(post: Post) -> list[str]:
    top = [heading("📅 " + _("Daily puzzles, {date}", date=i18n.day(post.day)))]
    if post.streak:
        streak = ngettext(
            "This server's streak is **{count} day**.",
            "This server's streak is **{count} days**.",
            post.streak,
        )
        top.append(f"🔥 {streak}")
    if is_milestone(post.streak):
        top.append(milestone(post.streak))
    return top


def _milestones(tables: Sequence[PuzzleTable]) -> list[Line]:
    """Who reached a marked length of streak on a day, the longest first."""
    reached = defaultdict[int, dict[int, DayResult]](dict)
    for result in (result for table in tables for result in table.results):
        if result.streak and is_milestone(result.streak):
            reached[result.streak][result.user_id] = result
    return [
        NameLine(f"{milestone(length)} ", lines.names_of(list(theirs.values())), is_honour=True)
        for length, theirs in sorted(reached.items(), reverse=True)
    ]


def _last_month(post: Post, games: GameViews) -> list[Line]:
    if not post.last_months:
        return []
    month = i18n.month(post.day.replace(day=1) - ONE_DAY)
    found: list[Line] = ["**🏆 " + _("Last month's winners ({month})", month=month) + "**"]
    for kind, (people, best) in post.last_months.items():
        if kind == DAILY:
            game, score = f"📅 {_('Daily')}", ngettext("{count} point", "{count} points", best)
        else:
            game, score = games[kind].name, ngettext("{count} win", "{count} wins", best)
        names = [person(user_id, name) for user_id, name in people]
        found.append(NameLine(f"{game}: ", names, f" · {score}", is_honour=True))
    return found
