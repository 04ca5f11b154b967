"""A scene as part of a message: a picture with its description, or characters."""

from bot.core.i18n import _
from bot.features.checkers.views import labels
from bot.ui import cards
from bot.ui.cards import Card
from engine.checkers.board import NAMES
from engine.checkers.notation import write_path
from render.checkers.board import board_png
from render.checkers.scene import Scene
from render.checkers.text_board import board_text


def drawing(scene: Scene, as_text: bool) -> Card:
    if as_text:
        return Card([cards.text("```", board_text(scene, labels.CHARACTERS), "```")])
    return cards.picture("board.png", board_png(scene), _alt_text(scene))


def _alt_text(scene: Scene) -> str:
    position = scene.position
    sentences = [_("A Chinese checkers board.")]
    if scene.suggestion:
        sentences.append(_("The suggested move is {move}.", move=write_path(scene.suggestion)))
    if scene.picked is not None:
        holes = ", ".join(f"{mark} {NAMES[hole]}" for hole, mark in scene.marks.items())
        sentences.append(
            _("The marble on {hole} can reach: {holes}.", hole=NAMES[scene.picked], holes=holes)
        )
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
