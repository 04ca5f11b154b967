"""The slot that every game of Bulls and Cows takes up in its channel."""

from datetime import timedelta

from bot.games.service import Slot
from engine.errors import N_

BULLS = Slot(
    N_("bulls"), N_("No game of Bulls and Cows is running here. `/guess 1234` starts one.")
)
JUST_SOLVED = timedelta(seconds=20)
"""A guess this soon after a win was meant for the game that was won."""
