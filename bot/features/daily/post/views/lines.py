"""Results as lines of text that fit a limit. A tie is named in full, or else only counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.core.i18n import _, ngettext
from bot.core.markup import person
from bot.features.daily.attempts.state import PuzzleKind
from bot.features.daily.attempts.views import outcome
from bot.features.daily.post.state import AttemptStatus, DayResult, PuzzleTable, Tie
from bot.ui.cards import small

_MOST_TIES = 24
"""In a day's tables. Then two days' labels fit in a message, in any language."""


@dataclass(frozen=True, eq=False)
class NameLine:
    """A line that names some people, if there is room."""

    before: str
    names: Sequence[str]
    after: str = ""
    is_honour: bool = False
    """Such lines have first call on the room."""

    @property
    def named(self) -> str:
        return f"{self.before}{', '.join(self.names)}{self.after}"

    @property
    def counted(self) -> str:
        return min(f"{self.before}{people(len(self.names))}{self.after}", self.named, key=len)


Line: TypeAlias = str | NameLine


def fitted(groups: Sequence[Sequence[Line]], room: int) -> list[list[str]]:
    """Write groups of lines, with as many of their names as leave the whole within `room`."""
    every = [line for group in groups for line in group]
    written = {line: line if isinstance(line, str) else line.counted for line in every}
    room -= sum(len(written[line]) + 1 for line in every)
    with_names = (line for line in every if isinstance(line, NameLine))
    for line in sorted(with_names, key=lambda line: not line.is_honour):
        if (extra := len(line.named) - len(written[line])) <= room:
            written[line], room = line.named, room - extra
    return [[written[line] for line in group] for group in groups]


def table_lines(tables: Sequence[PuzzleTable]) -> list[Line]:
    lines: list[Line] = []
    for kind, ties in tables:
        most = _MOST_TIES // len(tables)
        lines.append(small(kind.name()))
        for tie in ties[:most]:
            is_best = tie.place == 1
            label = f"{'👑 ' if is_best else ''}**{tie_label(kind, tie)}** · "
            lines.append(NameLine(label, names_of(tie.results), is_honour=is_best))
        if others := [result for tie in ties[most:] for result in tie.results]:
            lines.append(NameLine(f"**{_('The rest')}** · ", names_of(others)))
    return lines


def crown_lines(tables: Sequence[PuzzleTable]) -> list[Line]:
    return [
        NameLine(
            f"👑 {kind.name()} · **{tie_label(kind, best)}** · ",
            names_of(best.results),
            is_honour=True,
        )
        for kind, (best, *_others) in tables
        if best.place
    ]


def tie_label(kind: PuzzleKind[Any], tie: Tie) -> str:
    if tie.solved_in:
        return outcome(kind, tie.solved_in)
    return _("Gave up") if tie.status is AttemptStatus.GAVE_UP else _("Not finished")


def names_of(results: Sequence[DayResult]) -> list[str]:
    return [person(result.user_id, result.name) for result in results]


def people(count: int) -> str:
    return ngettext("{count} person", "{count} people", count)
