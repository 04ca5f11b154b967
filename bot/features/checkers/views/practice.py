"""A board outside any running game, on which one person makes a move in the usual two taps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.core.i18n import _
from bot.features.checkers.marks import hole_marks, marble_marks
from bot.features.checkers.practice_actions import Tap
from bot.features.checkers.views import labels
from bot.features.checkers.views.board import drawing
from bot.features.checkers.views.controls import Pick, hole_grid, marble_grid
from bot.ui import cards
from bot.ui.cards import Button, Card
from bot.ui.custom_id import Action
from engine.checkers.board import Corner
from engine.checkers.game import Game
from engine.checkers.puzzles import Attempt
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene

Taps: TypeAlias = Callable[[Tap, int, int], Action]


def two_taps(
    game: Game | Attempt,
    scene: Scene,
    pick: Pick | None,
    taps: Taps,
    others: Sequence[Button],
    *,
    as_text: bool,
) -> Card:
    """A double tap on Back lands on the first of `others`, so that one must be harmless."""
    position, marbles = game.position, marble_marks(game)
    to_pick = partial(taps, "pick")
    if pick is None:
        movable = {hole: mark for hole, mark in marbles.items() if position.paths_from(hole)}
        scene = replace(scene, marks=movable)
        prompt = _("**Pick a marble.** Yours are {colour}.", colour=side(position.turn, as_text))
        grid = marble_grid(marbles, movable, lambda hole: to_pick(hole, 0), as_text)
        controls = [*grid, *cards.rows(others)]
    else:
        holes = hole_marks(position, pick.hole)
        scene = replace(scene, trails=(), suggestion=(), marks=holes, picked=pick.hole)
        prompt = (
            _("**Where to?** Pick a marked hole.")
            if as_text
            else _("**Where to?** Pick a yellow hole.")
        )
        to_move, back = partial(taps, "move"), taps("look", 0, 0)
        controls = hole_grid(marbles, holes, pick, as_text, to_move, to_pick, back)
    return drawing(scene, as_text) + Card([cards.text(prompt), *controls])


def side(player: Corner, as_text: bool) -> str:
    """A player's colour, and the sign that their marbles have on this board."""
    look = LOOKS[player]
    return f"{look.emoji} {f'`{labels.CHARACTERS[player]}`' if as_text else look.symbol}"
