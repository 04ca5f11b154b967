"""A day's results as a picture."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from bot.core import i18n
from bot.core.i18n import _
from bot.features.daily.attempts.state import PuzzleKind
from bot.features.daily.post.state import AttemptStatus, PuzzleTable, Tie
from bot.features.daily.post.views.lines import fitted, people, table_lines, tie_label
from bot.ui import cards
from bot.ui.cards import Card
from render.daily.results import PuzzleRows, ScoreRow, Tone, results_png

_ALT_TEXT_ROOM = 1024
_MARKUP = re.compile(r"\\(.)|\*\*|^-# ", re.MULTILINE)
"""All that a table has: a name's escaped character, bold and small print."""
_TONES = {AttemptStatus.PLACED: Tone.SOLVED, AttemptStatus.LUCKY: Tone.LUCKY}


def results_picture(day: date, tables: Sequence[PuzzleTable]) -> Card:
    players = {result.user_id for table in tables for result in table.results}
    title, note = i18n.day(day), people(len(players))
    png = results_png(title, note, list(map(_puzzle_rows, tables)))
    [lines] = fitted([[f"{title} · {note}", *table_lines(tables)]], _ALT_TEXT_ROOM)
    return cards.picture("results.png", png, _MARKUP.sub(r"\1", "\n".join(lines)))


def _puzzle_rows(table: PuzzleTable) -> PuzzleRows:
    solved = sum(result.solved_in is not None for result in table.results)
    note = _("{solved} of {count} solved it", solved=solved, count=len(table.results))
    return PuzzleRows(table.kind.name(), note, tuple(_row(table.kind, tie) for tie in table.ties))


def _row(kind: PuzzleKind[Any], tie: Tie) -> ScoreRow:
    label = _("Lucky") if tie.status is AttemptStatus.LUCKY else tie_label(kind, tie)
    tone = Tone.BEST if tie.place == 1 else _TONES.get(tie.status, Tone.UNSOLVED)
    names = tuple(result.name or _("someone") for result in tie.results)
    return ScoreRow(label, tone, names, i18n.number(len(names)))
