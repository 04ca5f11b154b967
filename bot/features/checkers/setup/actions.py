"""The controls of the panel that sets up a game of checkers."""

from dataclasses import asdict
from typing import Self

from bot.features.checkers.defaults import CheckersDefaults
from bot.features.checkers.game.state import CheckersOptions
from bot.features.checkers.levels import BotLevel
from bot.ui.drafts import CHALLENGE_ANYONE, Draft
from engine.checkers.ruleset import Corners, Finish, Jumps, Ruleset


class CheckersDraft(Draft, tag="draft-checkers"):
    with_friends: bool
    level: BotLevel
    corners: Corners
    jumps: Jumps
    marbles: int
    finish: Finish
    players: int = 2
    first: bool = True
    hints: bool = False
    clock: int = 0

    @classmethod
    def of(cls, usual: CheckersDefaults, *, with_friends: bool) -> Self:
        return cls(with_friends, usual.level, **asdict(usual.rules))

    @property
    def options(self) -> CheckersOptions:
        """What has been chosen, less whatever does not suit the number of players."""
        rules = Ruleset(self.corners, self.jumps, self.marbles, self.finish)
        chosen = CheckersDefaults(level=self.level, rules=rules)
        return CheckersOptions(
            players=self.players,
            level=chosen.level_for(self.players),
            rules=chosen.rules_for(self.players),
            first=self.first or self.players != 2,
            hints=self.hints,
            open=self.step == CHALLENGE_ANYONE,
            clock=self.clock,
        )
