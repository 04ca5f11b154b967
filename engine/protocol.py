"""The engine protocol: a line of JSON in, a line of JSON out.

See docs/contributors/engine-protocol.md.
"""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from engine.bulls.codes import (
    LONG_LENGTHS,
    LONGEST_SOLVED,
    SHORTEST,
    Clue,
    Feedback,
    Mode,
    Variant,
    score,
)
from engine.bulls.languages import Language
from engine.bulls.reading import read_guess, read_secret
from engine.bulls.rules import check_playable, check_shape
from engine.bulls.solver import Strategy, next_guess
from engine.bulls.words import accepted_guesses, common_words, everyday_words
from engine.checkers.game import Game
from engine.checkers.levels import DEFAULT_LEVEL, Level
from engine.checkers.notation import read_path, read_position
from engine.checkers.puzzles import puzzle
from engine.checkers.rules import Position
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from engine.checkers.search import choose_move
from engine.errors import ProtocolError, Refusal

MAX_LINE_BYTES = 1_000_000
MAX_TEXT_CHARACTERS = 1000
"""Checked before Unicode normalisation, which can take quadratic time and expand text 18-fold."""

Answer: TypeAlias = dict[str, Any]
Text: TypeAlias = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Count: TypeAlias = Annotated[int, Field(ge=0, le=LONGEST_SOLVED)]
Length: TypeAlias = Annotated[int, Field(ge=SHORTEST, le=LONGEST_SOLVED)]


class ProtocolRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class BullsRequest(ProtocolRequest):
    language: Language = Language.ENGLISH


class Score(BullsRequest):
    do: Literal["score"]
    secret: Text
    guess: Text
    mode: Mode | None = None

    def answer(self) -> Answer:
        if self.mode is Mode.COLOURS:
            secret = read_guess(Variant(self.mode), self.secret)
        else:
            secret = read_secret(self.secret, self.language)
        variant = _variant(self.mode or Mode.of(secret), len(secret), self.language)
        guess = read_guess(variant, self.guess)
        check_shape(variant, secret)
        check_shape(variant, guess)
        return score(secret, guess)._asdict()


class Guess(BullsRequest):
    do: Literal["guess"]
    mode: Mode = Mode.DIGITS
    length: Length = 4
    repeats: bool = False
    strategy: Strategy = Strategy.BEST
    history: list[tuple[Text, Count, Count]] = []

    def answer(self) -> Answer:
        variant = _variant(self.mode, self.length, self.language, self.repeats)
        clues = [Clue(read_guess(variant, text), Feedback(*rest)) for text, *rest in self.history]
        for guess, feedback in clues:
            check_shape(variant, guess)
            if sum(feedback) > self.length:
                raise ProtocolError(f"{feedback} is more bulls and cows than there are places.")
        return {"guess": next_guess(variant, clues, self.strategy)}


class Words(BullsRequest):
    do: Literal["words"]
    length: Length = 4
    list: Literal["secrets", "guesses"] = "secrets"

    def answer(self) -> Answer:
        if self.list == "guesses":
            return {"words": accepted_guesses(self.length, self.language)}
        if self.length in LONG_LENGTHS:
            return {"words": everyday_words(self.length, self.language)}
        check_playable(Variant(Mode.WORDS, self.length))
        return {"words": common_words(self.length, self.language)}


def _variant(mode: Mode, length: int, language: Language, repeats: bool = False) -> Variant:
    variant = Variant(mode, length, repeats, language)
    if mode is Mode.COLOURS:  # The solver takes words too short to play, but no other pegs.
        check_playable(variant)
    return variant


class CheckersRequest(ProtocolRequest):
    position: Text
    moves: list[Text] = []
    corners: Corners = Corners.OPEN
    jumps: Jumps = Jumps.ADJACENT

    def start(self) -> Position:
        return read_position(self.position, Ruleset(self.corners, self.jumps))

    def game(self) -> Game:
        return Game.begin(self.start(), map(read_path, self.moves))


class Moves(CheckersRequest):
    do: Literal["moves"]

    def answer(self) -> Answer:
        game = self.game()
        if game.outcome:
            return {"moves": []}
        # A game passes for a player who cannot move, but a bare position is about that player.
        position = game.position if self.moves else self.start()
        return {"moves": sorted(map(str, position.legal_moves()))}


class Play(CheckersRequest):
    do: Literal["play"]
    level: Level = DEFAULT_LEVEL
    ms: float | None = Field(default=None, gt=0, le=3_600_000)

    def answer(self) -> Answer:
        choice = choose_move(self.game(), self.level, seconds=self.ms and self.ms / 1000)
        return {"move": str(choice.move), "nodes": choice.nodes, "depth": choice.depth}


class Puzzle(ProtocolRequest):
    do: Literal["puzzle"]
    number: int

    def answer(self) -> Answer:
        return puzzle(self.number).record()


AnyRequest: TypeAlias = Score | Guess | Moves | Play | Words | Puzzle
_REQUEST: TypeAdapter[AnyRequest] = TypeAdapter(Annotated[AnyRequest, Field(discriminator="do")])


def answers(stream: BinaryIO) -> Iterator[str]:
    """Answer each line that is not blank, as it arrives."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            yield json.dumps({"error": f"A line may have {MAX_LINE_BYTES:,} bytes (1 MB) at most."})
            while line and not line.endswith(b"\n"):
                line = stream.readline(MAX_LINE_BYTES)
        elif (request := line.removeprefix(BOM_UTF8)).strip():
            yield answer(request)


def answer(line: str | bytes) -> str:
    try:
        return json.dumps(_REQUEST.validate_json(line).answer())
    except Refusal as refusal:
        return json.dumps({"error": str(refusal)})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:])) or "request"
        return json.dumps({"error": f"{where}: {first['msg']}"})
