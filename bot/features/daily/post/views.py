"""A server's daily post and its table of results. They show counts and names, never a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import accumulate
from typing import Literal, TypeAlias

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext
from bot.core.markup import person
from bot.core.zones import ONE_DAY
from bot.features.daily.post.service import DAILY, AttemptStatus, Player, Post, PuzzleTable, Tie
from bot.features.daily.rules import is_milestone
from bot.features.daily.state import PuzzleKind
from bot.features.daily.views import TODAYS, kind_name, milestone, outcome, todays_button
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Display, heading, small
from bot.ui.games.view import GameViews
from render.daily.results import PuzzleRows, ScoreRow, Tone, results_png
from render.names import drawable_name

_MAX_POST_LENGTH = 3800
"""Discord allows 4,000 characters, and may count an emoji as two."""
_MAX_ALT_TEXT_LENGTH = 1024
_MAX_TIES = 24
"""For each day, so that two days' labels fit in one message in any language."""
_PAGE_SIZE = 20
_MARKUP = re.compile(r"\\(.)|\*\*|^-# ", re.MULTILINE)
"""The markup that a table can contain: escapes in names, bold and small print."""
_TONES = {AttemptStatus.RANKED: Tone.SOLVED, AttemptStatus.LUCKY: Tone.LUCKY}


class AllResults(Action, tag="all-results"):
    post_day: date


class PageResults(Action, tag="results-page"):
    post_day: date
    day: date
    page: int | Literal["own"] = "own"
    """`own` is the first page that lists the reader."""


@dataclass(frozen=True, eq=False)
class NameLine:
    """A line that lists names if they all fit, and otherwise only counts them."""

    before: str
    names: Sequence[str]
    after: str = ""
    has_priority: bool = False
    """Whether its names get space before those of other lines."""

    @property
    def named(self) -> str:
        return f"{self.before}{', '.join(self.names)}{self.after}"

    @property
    def counted(self) -> str:
        return min(f"{self.before}{_people(len(self.names))}{self.after}", self.named, key=len)


Line: TypeAlias = str | NameLine


def post_card(display: Display, post: Post, games: GameViews) -> Card:
    has_picture = display.may_attach and bool(post.yesterdays)
    if has_picture:
        yesterday = _winner_lines(post.yesterdays)
    else:
        yesterday = _table_lines(post.yesterdays) or [small(_("Nobody finished."))]
    today = _table_lines(post.todays) or [small(_("Nobody yet. Be the first!"))]
    *above, below = _fit_lines(
        [
            _header(post),
            _last_month(post, games),
            [f"**{_('Yesterday')}**", *yesterday, *_milestones(post.yesterdays)],
            [f"**{_('Today')}**", *today, *_milestones(post.todays)],
        ],
        _MAX_POST_LENGTH,
    )
    buttons = [todays_button(mode, ButtonStyle.primary, post.day) for mode in TODAYS]
    controls = cards.rows([*buttons, AllResults(post.day).button(_("All results"))])
    if not has_picture:
        return Card([cards.panel(cards.BLUE, *cards.sections(*above, below), *controls)])
    return (
        Card([cards.panel(cards.BLUE, *cards.sections(*above))])
        + _results_picture(post.day - ONE_DAY, post.yesterdays)
        + Card([cards.panel(cards.BLUE, cards.text(*below), *controls)])
    )


def results_page(tables: Sequence[PuzzleTable], reader: int, shown: PageResults) -> Card:
    ties = [(table.kind, tie) for table in tables for tie in table.ties]
    *starts, total = accumulate((tie.group.size for _kind, tie in ties), initial=0)
    own_rows = (
        start + [player.user_id for player in tie.players].index(reader)
        for (_kind, tie), start in zip(ties, starts, strict=True)
        if tie.group.has_reader
    )
    last_page = max(0, total - 1) // _PAGE_SIZE
    page = next(own_rows, 0) // _PAGE_SIZE if shown.page == "own" else min(shown.page, last_page)
    by_kind = defaultdict(list)
    for (kind, tie), start in zip(ties, starts, strict=True):
        skip = page * _PAGE_SIZE - start
        for row in range(max(0, skip), min(tie.group.size, skip + _PAGE_SIZE)):
            by_kind[kind].append(_result_line(kind, tie, tie.players[row], reader))
    lines = [heading("📅 " + _("Results, {date}", date=i18n.day(shown.day)))]
    for kind, rows in by_kind.items():
        lines += [f"**{kind_name(kind)}**", *rows]
    if not total:
        lines.append(small(_("Nobody finished.")))
    if last_page:
        lines.append(small(_("Page {number} of {total}", number=page + 1, total=last_page + 1)))
    to_day = partial(PageResults, shown.post_day)
    turns = cards.page_buttons(partial(to_day, shown.day), page, page < last_page)
    days = sorted({shown.post_day - ONE_DAY, shown.post_day, shown.day})
    tabs = [cards.tab(to_day(day), i18n.day(day), is_current=day == shown.day) for day in days]
    return Card([cards.panel(cards.BLUE, cards.text(*lines), *turns, *cards.rows(tabs))])


def _result_line(kind: PuzzleKind, tie: Tie, player: Player, reader: int) -> str:
    medal = f"{cards.medal(tie.place)} " if tie.place else ""
    text = f"{person(player.user_id, player.name)} · {_tie_label(kind, tie)}"
    return f"{medal}**{text}** 👈" if player.user_id == reader else f"{medal}{text}"


def _header(post: Post) -> list[str]:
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
    """List who reached a streak milestone, the longest first."""
    reached = defaultdict[int, dict[int, Player]](dict)
    for player in (player for table in tables for player in table.players):
        if player.streak and is_milestone(player.streak):
            reached[player.streak][player.user_id] = player
    return [
        NameLine(f"{milestone(length)} ", _names(list(players.values())), has_priority=True)
        for length, players in sorted(reached.items(), reverse=True)
    ]


def _last_month(post: Post, games: GameViews) -> list[Line]:
    if not post.winners:
        return []
    month = i18n.month(post.day.replace(day=1) - ONE_DAY)
    found: list[Line] = ["**🏆 " + _("Last month's winners ({month})", month=month) + "**"]
    for kind, (people, best) in post.winners.items():
        if kind == DAILY:
            game, score = f"📅 {_('Daily')}", ngettext("{count} point", "{count} points", best)
        else:
            game, score = games[kind].name, ngettext("{count} win", "{count} wins", best)
        names = [person(user_id, name) for user_id, name in people]
        found.append(NameLine(f"{game}: ", names, f" · {score}", has_priority=True))
    return found


def _fit_lines(groups: Sequence[Sequence[Line]], room: int) -> list[list[str]]:
    """Format groups of lines, listing as many names as fit in `room` characters."""
    every = [line for group in groups for line in group]
    written = {line: line if isinstance(line, str) else line.counted for line in every}
    room -= sum(len(written[line]) + 1 for line in every)
    with_names = (line for line in every if isinstance(line, NameLine))
    for line in sorted(with_names, key=lambda line: not line.has_priority):
        if (extra := len(line.named) - len(written[line])) <= room:
            written[line], room = line.named, room - extra
    return [[written[line] for line in group] for group in groups]


def _table_lines(tables: Sequence[PuzzleTable]) -> list[Line]:
    lines: list[Line] = []
    for kind, ties in tables:
        limit = _MAX_TIES // len(tables)
        lines.append(small(kind_name(kind)))
        for tie in ties[:limit]:
            is_best = tie.place == 1
            label = f"{'👑 ' if is_best else ''}**{_tie_label(kind, tie)}** · "
            lines.append(NameLine(label, _names(tie.players), has_priority=is_best))
        if others := [player for tie in ties[limit:] for player in tie.players]:
            lines.append(NameLine(f"**{_('Everyone else')}** · ", _names(others)))
    return lines


def _winner_lines(tables: Sequence[PuzzleTable]) -> list[Line]:
    return [
        NameLine(
            f"👑 {kind_name(kind)} · **{_tie_label(kind, best)}** · ",
            _names(best.players),
            has_priority=True,
        )
        for kind, (best, *_others) in tables
        if best.place
    ]


def _tie_label(kind: PuzzleKind, tie: Tie) -> str:
    if tie.solved_in:
        return outcome(kind, tie.solved_in)
    return _("Gave up") if tie.status is AttemptStatus.GAVE_UP else _("Not finished")


def _names(players: Sequence[Player]) -> list[str]:
    return [person(player.user_id, player.name) for player in players]


def _people(count: int) -> str:
    return ngettext("{count} person", "{count} people", count)


def _results_picture(day: date, tables: Sequence[PuzzleTable]) -> Card:
    players = {player.user_id for table in tables for player in table.players}
    title, note = i18n.day(day), _people(len(players))
    png = results_png(title, note, list(map(_puzzle_rows, tables)))
    [lines] = _fit_lines([[f"{title} · {note}", *_table_lines(tables)]], _MAX_ALT_TEXT_LENGTH)
    return cards.picture("results.png", png, _MARKUP.sub(r"\1", "\n".join(lines)))


def _puzzle_rows(table: PuzzleTable) -> PuzzleRows:
    solved = sum(tie.group.size for tie in table.ties if tie.solved_in)
    note = _("{solved} of {count} solved it", solved=solved, count=len(table.players))
    return PuzzleRows(
        kind_name(table.kind), note, tuple(_score_row(table.kind, tie) for tie in table.ties)
    )


def _score_row(kind: PuzzleKind, tie: Tie) -> ScoreRow:
    label = _("Lucky") if tie.status is AttemptStatus.LUCKY else _tie_label(kind, tie)
    tone = Tone.BEST if tie.place == 1 else _TONES.get(tie.status, Tone.UNSOLVED)
    names = tuple(
        drawable_name(player.name or _("someone"), player.username) for player in tie.players
    )
    return ScoreRow(label, tone, names, i18n.number(len(names)))
