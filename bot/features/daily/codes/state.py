"""Where someone stands with a daily number, word or code of colours."""

import json
from dataclasses import dataclass, field, replace

from engine.bulls.codes import Clue, Variant, score
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess


@dataclass(frozen=True)
class CodeState:
    variant: Variant
    secret: str = field(repr=False)
    tried: tuple[str, ...]
    is_given_up: bool

    @property
    def clues(self) -> list[Clue]:
        return [Clue(guess, score(self.secret, guess)) for guess in self.tried]

    @property
    def solved_in(self) -> int | None:
        return len(self.tried) if self.secret in self.tried else None

    @property
    def is_over(self) -> bool:
        return self.solved_in is not None or self.is_given_up

    @property
    def stored(self) -> str | None:
        return json.dumps(self.tried) if self.tried else None

    def after(self, text: str) -> "CodeState":
        guess = read_guess(self.variant, text)
        check_guess(self.variant, guess, self.tried)
        return replace(self, tried=(*self.tried, guess))

    def given_up(self) -> "CodeState":
        return replace(self, is_given_up=True)
