"""The whole table of a day's results, a page at a time, for one reader."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _
from bot.core.markup import person
from bot.core.zones import ONE_DAY
from bot.features.daily.post.actions import PageResults, PickResultsDay
from bot.features.daily.post.state import DayResult, PuzzleTable, Tie
from bot.features.daily.post.views.lines import tie_label
from bot.ui import cards
from bot.ui.cards import Card, heading, small

_ON_A_PAGE = 20


def own_page(tables: Sequence[PuzzleTable], reader: int) -> int | None:
    """The first page that has a row of the reader's."""
    people = [result.user_id for table in tables for result in table.results]
    return people.index(reader) // _ON_A_PAGE if reader in people else None


def results_page(tables: Sequence[PuzzleTable], reader: int, shown: PageResults) -> Card:
    rows = [(table, tie, each) for table in tables for tie in table.ties for each in tie.results]
    last_page = max(0, len(rows) - 1) // _ON_A_PAGE
    page = min(shown.page, last_page)
    lines = [heading("📅 " + _("Results, {date}", date=i18n.day(shown.day)))]
    on_page = rows[page * _ON_A_PAGE : (page + 1) * _ON_A_PAGE]
    for kind, its_rows in groupby(on_page, key=lambda row: row[0].kind):
        lines.append(f"**{kind.name()}**")
        lines += [_row(tie, tie_label(kind, tie), each, reader) for _table, tie, each in its_rows]
    if not rows:
        lines.append(small(_("Nobody finished.")))
    if last_page:
        lines.append(small(_("Page {number} of {total}", number=page + 1, total=last_page + 1)))
    turns = cards.page_turns(
        partial(PageResults, shown.post_day, shown.day), page, page < last_page
    )
    return Card([cards.panel(cards.BLUE, cards.text(*lines), *turns, *cards.rows(_days(shown)))])


def _row(tie: Tie, label: str, result: DayResult, reader: int) -> str:
    medal = f"{cards.medal(tie.place)} " if tie.place else ""
    words = f"{person(result.user_id, result.name)} · {label}"
    return f"{medal}**{words}** 👈" if result.user_id == reader else f"{medal}{words}"


def _days(shown: PageResults) -> list[cards.Button]:
    def button(day: date) -> cards.Button:
        style = ButtonStyle.primary if day == shown.day else ButtonStyle.secondary
        action = PickResultsDay(shown.post_day, day)
        return action.button(i18n.day(day), style, disabled=day == shown.day)

    return list(map(button, sorted({shown.post_day - ONE_DAY, shown.post_day, shown.day})))
