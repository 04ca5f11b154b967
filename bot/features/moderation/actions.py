"""The buttons of a moderator's panel."""

from bot.features.moderation.service import Measure
from bot.ui.actions import Action


class Moderate(Action, tag="moderate"):
    member: int
    measure: Measure
