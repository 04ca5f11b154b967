"""The controls of the panel that sets up a guessing game."""

from enum import StrEnum

from bot.ui.drafts import Draft
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill

_LENGTHS = {Mode.DIGITS: (3, 4, 5, 6), Mode.WORDS: (4, 5, 6), Mode.COLOURS: (4, 5)}


class GuessingGame(StrEnum):
    SHARED = "shared"
    BOT_DUEL = "bot-duel"
    DUEL = "duel"
    RACE = "race"
    HEAD_SOLVE = "head"


class GuessingDraft(Draft, tag="draft-bulls"):
    game: GuessingGame
    mode: Mode
    language: Language
    length: int = 4
    repeats: bool = False
    skill: Skill = Skill.MEDIUM
    clock: int = 0
    minutes: int = 5

    @property
    def lengths(self) -> tuple[int, ...]:
        """Those that its mode allows."""
        return _LENGTHS[self.mode]

    @property
    def variant(self) -> Variant:
        """What has been chosen. A length that another mode left behind gives way to the usual."""
        length = self.length if self.length in self.lengths else Variant().length
        return Variant(self.mode, length, self.repeats, self.language)
