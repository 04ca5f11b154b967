"""What `/checkers move` offers while somebody types."""

import re

from discord import app_commands

from bot.core.i18n import _, ngettext
from bot.ui.receiving.inputs import MOST_SUGGESTIONS
from engine.checkers.board import NAMES, NEIGHBOURS
from engine.checkers.rules import Move, Position


def suggest_moves(position: Position, typed: str) -> list[app_commands.Choice[str]]:
    """The legal moves that contain what was typed, longest advance first."""
    wanted = re.sub(r"from|to|[\W_]", "", without_remark(typed).casefold())
    paths = {
        Move(start, end): path
        for start in position.marbles(position.turn)
        for end, path in position.paths_from(start).items()
        if wanted in NAMES[start] + NAMES[end]
    }

    def order(move: Move) -> tuple[bool, int]:
        is_begun = (NAMES[move.start] + NAMES[move.end]).startswith(wanted)
        return not is_begun, -position.advance(move)

    return [
        _choice(move, len(paths[move]) - 1, position.advance(move))
        for move in sorted(paths, key=order)[:MOST_SUGGESTIONS]
    ]


def without_remark(typed: str) -> str:
    """The move alone. Some clients send a suggestion's whole label in place of its value."""
    return re.sub(r"^(\w+-\w+) · .*", r"\1", typed)


def _choice(move: Move, legs: int, advance: int) -> app_commands.Choice[str]:
    is_step = move.end in NEIGHBOURS[move.start]
    manner = _("a step") if is_step else ngettext("{count} hop", "{count} hops", legs)
    if advance > 0:
        way = _("{distance} forward", distance=advance)
    elif advance < 0:
        way = _("{distance} back", distance=-advance)
    else:
        way = _("sideways")
    return app_commands.Choice(name=f"{move} · {manner}, {way}", value=str(move))
