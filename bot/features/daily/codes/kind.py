"""A secret to guess, as a kind of daily puzzle."""

import json
from collections.abc import Sequence
from datetime import date
from random import SystemRandom
from sqlite3 import Connection
from typing import Any

from bot.core import i18n
from bot.core.i18n import _
from bot.features.bulls.store import add_guess_count
from bot.features.bulls.typed import fits
from bot.features.bulls.views.clues import code, guesses, language_note
from bot.features.daily.attempts.state import Daily, PuzzleKind
from bot.features.daily.codes.state import CodeState
from engine.bulls.codes import Mode, Variant
from engine.bulls.rules import possible_secrets
from engine.errors import N_

_NAMES = {Mode.WORDS: N_("Word"), Mode.DIGITS: N_("Number"), Mode.COLOURS: N_("Colours")}
_TITLES = {
    Mode.WORDS: N_("Daily word, {date}"),
    Mode.DIGITS: N_("Daily number, {date}"),
    Mode.COLOURS: N_("Daily colours, {date}"),
}


class CodeKind(PuzzleKind[CodeState]):
    is_guessed = True

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.mode = f"words-{variant.language}" if variant.mode is Mode.WORDS else str(variant.mode)

    def secrets(self) -> Sequence[str]:
        return possible_secrets(self.variant)

    def draw(self, _db: Connection, unused: Sequence[str]) -> str:
        return SystemRandom().choice(unused)

    def read(self, secret: str, stored: str | None, *, is_revealed: bool) -> CodeState:
        return CodeState(self.variant, secret, tuple(json.loads(stored or "[]")), is_revealed)

    def as_guesses(self, solved_in: int) -> int:
        return solved_in

    def note(self, db: Connection, user_id: int, state: CodeState) -> None:
        if state.solved_in:
            add_guess_count(db, [user_id], state.solved_in)

    def name(self) -> str:
        return _(_NAMES[self.variant.mode]) + language_note(self.variant)

    def title(self, day: date) -> str:
        return _(_TITLES[self.variant.mode], date=i18n.day(day)) + language_note(self.variant)

    def count(self, solved_in: int) -> str:
        return guesses(solved_in)

    def answer(self, secret: str) -> str:
        return code(self.variant, secret)


def takes_guess(daily: Daily[Any], text: str) -> bool:
    """Whether text has the shape of a guess at a puzzle. Its secret is never looked at."""
    return isinstance(daily.kind, CodeKind) and fits(daily.kind.variant, text)


def is_meant_for(daily: Daily[Any], text: str) -> bool:
    """Whether text is a try at a puzzle, if a faulty one. Numbers and colours look alike."""
    is_numbered = isinstance(daily.kind, CodeKind) and daily.kind.variant.mode is not Mode.WORDS
    return (is_numbered and text.isdigit()) or takes_guess(daily, text)


def is_in_other_language(kind: PuzzleKind[Any], other: PuzzleKind[Any]) -> bool:
    """Whether two kinds are both words, of different languages."""
    are_words = all(each.mode.startswith(Mode.WORDS) for each in (kind, other))
    return are_words and kind is not other
