"""The buttons of the daily checkers puzzle."""

from datetime import date

from bot.features.checkers.puzzles.actions import PuzzleTap


class TapDaily(PuzzleTap, tag="tap-daily"):
    day: date
    is_practice: bool
