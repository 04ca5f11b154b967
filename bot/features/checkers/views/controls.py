"""The buttons that make a move in two taps."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.checkers.actions import MakeMove, PickMarble, PutBack
from bot.features.checkers.views.marks import marble_marks
from bot.games.rows import GameRow
from bot.ui import cards
from bot.ui.cards import Item
from engine.checkers.board import NAMES, Hole
from render.checkers.scene import Scene

_HOLES_ON_A_PAGE = 20


class Pick(NamedTuple):
    """Half a move: the marble, and which page of its holes is showing."""

    hole: Hole
    page: int = 0


def marble_controls(row: GameRow, scene: Scene, as_text: bool) -> list[Item]:
    return cards.rows(
        [
            PickMarble(row.id, row.revision, hole).button(
                _label(mark, hole, as_text), ButtonStyle.primary, disabled=hole not in scene.marks
            )
            for hole, mark in marble_marks(scene.position).items()
        ]
    )


def hole_controls(row: GameRow, scene: Scene, pick: Pick, as_text: bool) -> list[Item]:
    game, revision = row.id, row.revision
    holes = [
        MakeMove(game, revision, pick.hole, end).button(
            _label(mark, end, as_text), ButtonStyle.success
        )
        for end, mark in scene.marks.items()
    ]
    first = pick.page * _HOLES_ON_A_PAGE
    ways = [PutBack(game, revision).button(_("Back"))]
    if pick.page:
        ways.append(PickMarble(game, revision, pick.hole, pick.page - 1).button(_("Previous")))
    if len(holes) > first + _HOLES_ON_A_PAGE:
        ways.append(PickMarble(game, revision, pick.hole, pick.page + 1).button(_("More")))
    return [*cards.rows(holes[first : first + _HOLES_ON_A_PAGE]), *cards.rows(ways)]


def _label(mark: str, hole: Hole, as_text: bool) -> str:
    return f"{mark} {NAMES[hole]}" if as_text else mark
