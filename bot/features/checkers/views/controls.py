"""The buttons that make a move in two taps.

Both sets fill the same grid, and the marble just tapped leaves a dead button in its place. So the
second half of a double tap lands on nothing.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle, SelectOption

from bot.core.i18n import _
from bot.features.checkers.actions import MakeMove, OnBoard, PickLevel, PickMarble, PutBack, Spacer
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import lessons
from bot.ui import cards
from bot.ui.cards import Item
from bot.ui.custom_id import Action
from bot.ui.match_text import LEVEL_CHOICES
from engine.checkers.board import NAMES, Hole
from engine.checkers.levels import Level


class Pick(NamedTuple):
    """Half a move: the marble, and which page of its holes is showing."""

    hole: Hole
    page: int = 0


def marble_controls(
    state: CheckersState, marbles: Mapping[Hole, str], movable: Mapping[Hole, str], as_text: bool
) -> list[Item]:
    row = state.row
    grid = marble_grid(marbles, movable, partial(PickMarble, row.id, row.revision), as_text)
    has_moved = any(turn.player == state.game.position.turn for turn in state.game.turns)
    step = partial(OnBoard, row.id, row.revision)
    # Resign comes first, as it asks before it acts: a double tap on Back lands on it.
    others = [
        step("resign").button(_("Resign")),
        step("undo").button(_("Undo"), disabled=not (has_moved or state.is_between_people)),
        *[step("hint").button(_("Hint"))] * state.allows_hints,
    ]
    return [*grid, *cards.rows(others), *lessons.offer(state)]


def marble_grid(
    marbles: Mapping[Hole, str],
    movable: Mapping[Hole, str],
    to_pick: Callable[[Hole], Action],
    as_text: bool,
) -> list[Item]:
    buttons = [
        to_pick(hole).button(
            _label(mark, hole, as_text), ButtonStyle.primary, disabled=hole not in movable
        )
        for hole, mark in marbles.items()
    ]
    return cards.rows(buttons)


def hole_controls(
    state: CheckersState,
    marbles: Mapping[Hole, str],
    holes: Mapping[Hole, str],
    pick: Pick,
    as_text: bool,
) -> list[Item]:
    at = state.row.id, state.row.revision
    to_move, to_pick = partial(MakeMove, *at), partial(PickMarble, *at)
    return hole_grid(marbles, holes, pick, as_text, to_move, to_pick, PutBack(*at))


def hole_grid(
    marbles: Mapping[Hole, str],
    holes: Mapping[Hole, str],
    pick: Pick,
    as_text: bool,
    to_move: Callable[[Hole, Hole], Action],
    to_pick: Callable[[Hole, int], Action],
    back: Action,
) -> list[Item]:
    on_a_page = len(marbles) - 1
    first = pick.page * on_a_page
    grid = [
        to_move(pick.hole, end).button(_label(mark, end, as_text), ButtonStyle.success)
        for end, mark in list(holes.items())[first : first + on_a_page]
    ]
    grid += [Spacer(place).button("·", disabled=True) for place in range(len(grid), on_a_page)]
    picked = Spacer(on_a_page).button("●", ButtonStyle.primary, disabled=True)
    grid.insert(list(marbles).index(pick.hole), picked)

    ways = [back.button(_("Back"))]
    if pick.page:
        ways.append(to_pick(pick.hole, pick.page - 1).button(_("Previous")))
    if len(holes) > first + on_a_page:
        ways.append(to_pick(pick.hole, pick.page + 1).button(_("More")))
    return [*cards.rows(grid), *cards.rows(ways)]


def level_menu(state: CheckersState) -> Item:
    levels = [level for level in Level if level is not Level.CLASSIC or len(state.row.seats) == 2]
    options = [SelectOption(label=_(LEVEL_CHOICES[level]), value=str(level)) for level in levels]
    placeholder = _("Play again at another level") if state.row.ending else _("Change the level")
    return cards.menu(PickLevel(state.row.id), options, placeholder)


def _label(mark: str, hole: Hole, as_text: bool) -> str:
    return f"{mark} {NAMES[hole]}" if as_text else mark
