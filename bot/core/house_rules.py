"""The rules of a game of checkers, as they are asked for and stored."""

from typing import Any

from pydantic import BaseModel

from engine.checkers.board import MARBLES
from engine.checkers.ruleset import Corners, Finish, Jumps, Ruleset


class HouseRules(BaseModel, frozen=True):
    corners: Corners = Corners.OPEN
    jumps: Jumps = Jumps.ADJACENT
    marbles: int = MARBLES
    finish: Finish = Finish.FIRST

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.corners, self.jumps, self.marbles, self.finish)

    def house_rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in HouseRules.model_fields}
