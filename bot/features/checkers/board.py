"""Draws a board and its buttons. A move takes two taps, or one for the longest moves.

Blue buttons are what to pick next, a marble or a hole. A green one is a whole move.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.preference_cache import BoardStyle
from bot.features.checkers import labels
from bot.features.checkers.actions import AboutButtons, BoardTap
from bot.features.checkers.marks import hole_marks, marble_marks, taps_for
from bot.features.checkers.state import Pick
from bot.ui import cards
from bot.ui.cards import Button, Card, Display, Item
from engine.checkers.board import NAMES, Corner, Hole
from engine.checkers.game import Game
from engine.checkers.notation import write_path
from engine.checkers.puzzles import Attempt
from engine.checkers.rules import Move
from engine.checkers.shortcuts import longest_moves
from render.checkers import text_board
from render.checkers.board import board_png
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene
from render.checkers.text_board import board_text


def is_text(display: Display) -> bool:
    return display.preferences.board is BoardStyle.TEXT or not display.may_attach


def names_holes(display: Display) -> bool:
    """Return whether a hole can be found on the board by its name."""
    return display.preferences.board is not BoardStyle.PICTURE or not display.may_attach


def side(display: Display, player: Corner) -> str:
    """Return a player's colour, and the sign that their marbles have on this board."""
    look = LOOKS[player]
    sign = f"`{labels.CHARACTERS[player]}`" if is_text(display) else look.symbol
    return f"{look.emoji} {sign}"


def viewpoint(display: Display, player: Corner) -> Corner:
    """Return the corner to draw at the bottom. Named rows must stay level, so allow a half turn."""
    return player if player == 4 or not names_holes(display) else 1


def draw_board(display: Display, scene: Scene) -> Card:
    scene = replace(scene, viewpoint=viewpoint(display, scene.viewpoint))
    if is_text(display):
        return Card([cards.text("```", board_text(scene, labels.CHARACTERS), "```", _key(scene))])
    if display.preferences.board is BoardStyle.COORDINATES:
        scene = replace(scene, has_coordinates=True)
    return cards.picture("board.png", board_png(scene), _alt_text(scene))


def _key(scene: Scene) -> str:
    """Return the legend for the signs that the text board is showing."""
    signs = []
    if scene.trails:
        signs += [
            (text_board.MOVED_FROM, _("moved from")),
            (text_board.HOPPED_THROUGH, _("hopped through")),
            (text_board.MOVED_TO, _("moved to")),
        ]
    if scene.picked is not None or scene.suggestion:
        signs.append((text_board.PICKED, _("the marble")))
    if scene.suggestion:
        signs.append((text_board.SUGGESTED, _("where to")))
    if scene.picked is None:
        signs.append((" ".join(map(str, text_board.NUMBERED_PLACES)), _("position in the row")))
    signs.append((text_board.EMPTY_HOLE, _("empty")))
    return cards.small(" ".join(f"`{sign}` {meaning}" for sign, meaning in signs))


def _alt_text(scene: Scene) -> str:
    position = scene.position
    sentences = [_("A Chinese checkers board.")]
    if scene.suggestion:
        sentences.append(_("The suggested move is {move}.", move=write_path(scene.suggestion)))
    if scene.picked is not None:
        holes = ", ".join(
            f"{mark} {NAMES[hole]}"
            for hole, mark in scene.marks.items()
            if not position.cells[hole]
        )
        sentences.append(
            _("The marble on {hole} can reach: {holes}.", hole=NAMES[scene.picked], holes=holes)
        )
    if scene.shortcuts:
        moves = ", ".join(f"{taps} {NAMES[hole]}" for hole, taps in scene.shortcuts.items())
        sentences.append(_("The longest moves end on: {holes}.", holes=moves))
    for player in position.players:
        marbles = ", ".join(
            f"{scene.marks.get(hole, '')} {NAMES[hole]}".strip()
            for hole in position.marbles(player)
        )
        sentences.append(f"{labels.colour(player)}: {marbles}.")
    sentences += [
        _("{colour} played {move}.", colour=labels.colour(turn.player), move=write_path(turn.path))
        for turn in scene.trails
    ]
    return " ".join(sentences)


SHORTCUTS = 4
_ROW = 5
_ON_ANOTHER_PAGE = "+"


@dataclass(frozen=True)
class TwoTapBoard:
    display: Display
    game: Game | Attempt
    taps: BoardTap
    """The board's action. Each button is a copy of it, with its own tap filled in."""
    pick: Pick | None
    has_shortcuts: bool = False

    def picture(self, scene: Scene) -> Card:
        """Draw the scene, with marks for whatever the buttons now offer."""
        marbles = self._marbles
        if self.pick is None:
            ends = {move.end: label.replace(" ", "") for move, label in self._shortcuts.items()}
            return draw_board(self.display, replace(scene, marks=marbles, shortcuts=ends))
        reachable = dict.fromkeys(self.game.position.paths_from(self.pick.hole), _ON_ANOTHER_PAGE)
        marks = marbles | reachable | dict(self._page(self.pick))
        scene = replace(scene, trails=(), suggestion=(), marks=marks, picked=self.pick.hole)
        return draw_board(self.display, scene)

    def prompt(self, for_a_marble: str) -> str:
        if self.pick is None:
            return for_a_marble
        if is_text(self.display):
            return _("**Where to?** Pick a marked hole.")
        return _("**Where to?** Pick a yellow hole.")

    def controls(self, others: Sequence[Button], *, splits: bool = True) -> list[Item]:
        """Return the marbles' buttons, and two rows: the holes, or the shortcuts and `others`.

        With no shortcuts, `splits` spreads `others` over both rows, so the card keeps its height.
        """
        marbles = cards.rows(self._marble_buttons())
        if self.pick is not None:
            return [*marbles, *self._hole_rows(self.pick)]
        shortcuts = [
            self._to_move(move).button(label, ButtonStyle.success)
            for move, label in self._shortcuts.items()
        ]
        if splits and not shortcuts:
            return [*marbles, *cards.rows(others[:1]), *cards.rows(others[1:])]
        return [*marbles, *cards.rows(shortcuts), *cards.rows(others)]

    def practice_card(self, scene: Scene, others: Sequence[Button]) -> Card:
        """Make the whole card for a lesson, a puzzle or a retry."""
        colour = side(self.display, self.game.position.turn)
        prompt = self.prompt(_("**Pick a marble.** Yours are {colour}.", colour=colour))
        controls = self.controls(others, splits=False)
        card = self.picture(scene) + Card([cards.text(prompt), *controls])
        return card.about(AboutButtons(), is_replaceable=False)

    def advice(self, move: Move) -> str:
        if move not in self._shortcuts:
            return advice(self.game, move)
        taps = self._shortcuts[move]
        return "💡 " + _("Tap the green **{taps}** button to make that move.", taps=taps)

    @cached_property
    def _marbles(self) -> dict[Hole, str]:
        return marble_marks(self.game)

    @cached_property
    def _shortcuts(self) -> dict[Move, str]:
        """The one-tap moves, with their buttons' labels."""
        position = self.game.position
        return {
            move: f"{self._marbles[move.start]} {hole_marks(position, move.start)[move.end]}"
            for move in (longest_moves(position, SHORTCUTS) if self.has_shortcuts else ())
        }

    def _marble_buttons(self) -> list[Button]:
        picked, position = self.pick.hole if self.pick else None, self.game.position
        return [
            replace(self.taps, tap="pick", hole=hole).button(
                self._label(mark, hole),
                ButtonStyle.secondary if self.pick else ButtonStyle.primary,
                disabled=hole == picked or not position.paths_from(hole),
            )
            for hole, mark in self._marbles.items()
        ]

    def _page(self, pick: Pick) -> list[tuple[Hole, str]]:
        """Return the holes that get a button now, with their numbers."""
        holes = list(hole_marks(self.game.position, pick.hole).items())
        size = holes_on_a_page(len(holes))
        return holes[pick.page * size :][:size]

    def _hole_rows(self, pick: Pick) -> list[Item]:
        page, every = self._page(pick), list(hole_marks(self.game.position, pick.hole))
        holes = [
            self._to_move(Move(pick.hole, end)).button(self._label(mark, end), ButtonStyle.primary)
            for end, mark in page
        ]
        second = [*holes[_ROW:], self.taps.button(_("Back"))]
        if len(page) < len(every):  # More comes first, so that it is in one place on every page
            following = 0 if page[-1][0] == every[-1] else pick.page + 1
            more = replace(self.taps, tap="more", hole=pick.hole, choice=following)
            second.insert(0, more.button(_("More")))
        return [*cards.rows(holes[:_ROW]), *cards.rows(second)]

    def _to_move(self, move: Move) -> BoardTap:
        return replace(self.taps, tap="move", hole=move.start, choice=move.end)

    def _label(self, mark: str, hole: Hole) -> str:
        return f"{mark} {NAMES[hole]}" if is_text(self.display) else mark


def holes_on_a_page(holes: int) -> int:
    """Return how many holes fit in two rows beside Back, and beside More if that is needed."""
    return 2 * _ROW - 1 if holes < 2 * _ROW else 2 * _ROW - 2


def advice(game: Game | Attempt, move: Move) -> str:
    """Name the buttons that make a move."""
    marble, hole = taps_for(game, move)
    if int(hole) > holes_on_a_page(len(game.position.paths_from(move.start))):
        words = _(
            "Tap **{marble}**, then **More** until you see **{hole}**.", marble=marble, hole=hole
        )
        return f"💡 {words}"
    return "💡 " + _("Tap **{marble}**, then **{hole}**.", marble=marble, hole=hole)
