"""A server's daily post. It holds counts and names, and never a guess."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext
from bot.core.markup import person
from bot.core.zones import ONE_DAY
from bot.features.daily.attempts.state import PuzzleKind
from bot.features.daily.attempts.views import TODAYS, todays_button
from bot.features.daily.post.service import DAILY, Post
from bot.features.daily.post.store import Finisher
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.games.view import GameViews

_MOST_NAMES = 14
"""In a day's tables. The longest names then fit in Discord's 4,000 characters."""


@dataclass(frozen=True)
class PostView:
    kinds: Mapping[str, PuzzleKind[Any]]
    games: GameViews

    def card(self, post: Post) -> Card:
        top = [heading("📅 " + _("Daily puzzles, {date}", date=i18n.day(post.day)))]
        if post.streak:
            streak = ngettext(
                "This server's streak is **{count} day**.",
                "This server's streak is **{count} days**.",
                post.streak,
            )
            top.append(f"🔥 {streak}")
        yesterday = self._tables(post.yesterdays) or [small(_("Nobody finished."))]
        today = self._tables(post.todays) or [small(_("Nobody yet. Be the first!"))]
        texts = cards.sections(
            top,
            self._last_month(post),
            [f"**{_('Yesterday')}**", *yesterday],
            [f"**{_('Today')}**", *today],
        )
        buttons = [todays_button(post.day, mode, ButtonStyle.primary) for mode in TODAYS]
        return Card([cards.panel(cards.BLUE, *texts, *cards.rows(buttons))])

    def _tables(self, finishers: Sequence[Finisher]) -> list[str]:
        tables = {mode: list(its) for mode, its in groupby(finishers, key=lambda each: each.mode)}
        lines = []
        for mode, table in tables.items():
            kind, shown = self.kinds[mode], table[: max(1, _MOST_NAMES // len(tables))]
            lines.append(small(kind.name()))
            for count, level in groupby(shown, key=lambda each: each.solved_in):
                crown = "👑 " if count and count == table[0].solved_in else ""
                people = ", ".join(person(each.user_id, each.name) for each in level)
                lines.append(
                    f"{crown}**{kind.count(count) if count else _('Gave up')}** · {people}"
                )
            if len(table) > len(shown):
                lines.append("… " + _("{count} more", count=len(table) - len(shown)))
        return lines

    def _last_month(self, post: Post) -> list[str]:
        if not post.last_months:
            return []
        month = i18n.month(post.day.replace(day=1) - ONE_DAY)
        lines = ["**🏆 " + _("Last month's winners ({month})", month=month) + "**"]
        for kind, winners in post.last_months.items():
            people = ", ".join(person(user_id, name) for user_id, name in winners.people)
            if kind == DAILY:
                points = ngettext("{count} point", "{count} points", winners.score)
                lines.append(f"📅 {_('Daily')}: {people} · {points}")
            else:
                wins = ngettext("{count} win", "{count} wins", winners.score)
                lines.append(f"{self.games[kind].name}: {people} · {wins}")
        return lines
