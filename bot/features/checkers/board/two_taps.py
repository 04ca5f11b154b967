"""A board on which a move is made in two taps: a marble, and then a hole.

Both sets of buttons fill the same grid, and the marble just tapped leaves a dead button in its
place. So the second half of a double tap lands on nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.checkers.board.drawing import draw_board, side
from bot.features.checkers.board.marks import hole_marks, marble_marks
from bot.features.checkers.board.taps import BoardTap, Pick, Spacer
from bot.ui import cards
from bot.ui.cards import Button, Card, Item
from bot.ui.display import Display
from engine.checkers.board import NAMES, Hole
from engine.checkers.game import Game
from engine.checkers.puzzles import Attempt
from engine.checkers.rules import Move
from render.checkers.scene import Scene


@dataclass(frozen=True)
class TwoTapBoard:
    display: Display
    game: Game | Attempt
    taps: BoardTap
    """The board's action. Each button is a copy of it, with its own tap filled in."""
    pick: Pick | None

    def picture(self, scene: Scene) -> Card:
        """The scene, marked with whatever the buttons now offer."""
        if self.pick is None:
            return draw_board(self.display, replace(scene, marks=self._movable()))
        holes = hole_marks(self.game.position, self.pick.hole)
        scene = replace(scene, trails=(), suggestion=(), marks=holes, picked=self.pick.hole)
        return draw_board(self.display, scene)

    def prompt(self, for_a_marble: str) -> str:
        if self.pick is None:
            return for_a_marble
        if self.display.is_text:
            return _("**Where to?** Pick a marked hole.")
        return _("**Where to?** Pick a yellow hole.")

    def controls(self, others: Sequence[Button]) -> list[Item]:
        """The grid, and `others` until a marble is picked.

        A double tap on Back lands on the first of those, so that one must be harmless.
        """
        if self.pick is None:
            return [*cards.rows(self._marble_buttons()), *cards.rows(others)]
        return self._hole_controls(self.pick)

    def practice_card(self, scene: Scene, others: Sequence[Button]) -> Card:
        """The whole board, for one person outside any running game."""
        colour = side(self.display, self.game.position.turn)
        prompt = self.prompt(_("**Pick a marble.** Yours are {colour}.", colour=colour))
        return self.picture(scene) + Card([cards.text(prompt), *self.controls(others)])

    def _movable(self) -> dict[Hole, str]:
        marbles, position = marble_marks(self.game), self.game.position
        return {hole: mark for hole, mark in marbles.items() if position.paths_from(hole)}

    def _marble_buttons(self) -> list[Button]:
        movable = self._movable()
        return [
            self._to_pick(hole).button(
                self._label(mark, hole), ButtonStyle.primary, disabled=hole not in movable
            )
            for hole, mark in marble_marks(self.game).items()
        ]

    def _hole_controls(self, pick: Pick) -> list[Item]:
        marbles, holes = marble_marks(self.game), hole_marks(self.game.position, pick.hole)
        on_a_page = len(marbles) - 1
        first = pick.page * on_a_page
        grid = [
            replace(self.taps, tap="move", hole=pick.hole, choice=end).button(
                self._label(mark, end), ButtonStyle.success
            )
            for end, mark in list(holes.items())[first : first + on_a_page]
        ]
        grid += [Spacer(place).button("·", disabled=True) for place in range(len(grid), on_a_page)]
        picked = Spacer(on_a_page).button("●", ButtonStyle.primary, disabled=True)
        grid.insert(list(marbles).index(pick.hole), picked)

        ways = [self.taps.button(_("Back"))]
        if pick.page:
            ways.append(self._to_pick(pick.hole, pick.page - 1).button(_("Previous")))
        if len(holes) > first + on_a_page:
            ways.append(self._to_pick(pick.hole, pick.page + 1).button(_("More")))
        return [*cards.rows(grid), *cards.rows(ways)]

    def _to_pick(self, hole: Hole, page: int = 0) -> BoardTap:
        return replace(self.taps, tap="pick", hole=hole, choice=page)

    def _label(self, mark: str, hole: Hole) -> str:
        return f"{mark} {NAMES[hole]}" if self.display.is_text else mark


def advice(game: Game | Attempt, move: Move) -> str:
    """Tell someone which two buttons make a move."""
    return "💡 " + _(
        "Tap **{marble}**, then **{hole}**. I would play `{move}`.",
        marble=marble_marks(game)[move.start],
        hole=hole_marks(game.position, move.start)[move.end],
        move=str(move),
    )
