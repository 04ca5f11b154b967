"""The levels that the bot offers: the engine's own, and `auto`."""

from typing import Final, Literal, TypeAlias

from engine.checkers.levels import Level

AUTO: Final = "auto"
"""Plays at about the strength of the people at the table."""
BotLevel: TypeAlias = Level | Literal["auto"]
LEVELS: tuple[BotLevel, ...] = (AUTO, *Level)


def level_named(name: str) -> BotLevel:
    return AUTO if name == AUTO else Level(name)
