"""What `/checkers move` offers while somebody types."""

import re

from discord import app_commands

from bot.markup import count
from engine.checkers.board import NEIGHBOURS
from engine.checkers.rules import Move, Position

_MOST_CHOICES = 25


def suggest_moves(position: Position, typed: str) -> list[app_commands.Choice[str]]:
    """The legal moves that contain what was typed, longest advance first."""
    wanted = _squeezed(typed)
    moves = [move for move in position.legal_moves() if wanted in _squeezed(str(move))]
    moves.sort(
        key=lambda move: (not _squeezed(str(move)).startswith(wanted), -position.advance(move))
    )
    return [
        app_commands.Choice(name=f"{move} · {_describe(position, move)}", value=str(move))
        for move in moves[:_MOST_CHOICES]
    ]


def _squeezed(text: str) -> str:
    return re.sub(r"from|to|[\W_]", "", text.casefold())


def _describe(position: Position, move: Move) -> str:
    hops = len(position.checked_path(move)) - 1
    manner = "a step" if move.end in NEIGHBOURS[move.start] else count(hops, "hop")
    advance = position.advance(move)
    if not advance:
        return f"{manner}, sideways"
    return f"{manner}, {abs(advance)} {'forward' if advance > 0 else 'back'}"
