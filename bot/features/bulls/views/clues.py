"""The words for Bulls and Cows that every message shares."""

from collections.abc import Sequence

from bot.core.markup import count
from bot.ui.cards import Form
from bot.ui.custom_id import Action
from engine.bulls.codes import Clue, Feedback, Mode, Variant


def in_words(feedback: Feedback) -> str:
    return f"{count(feedback.bulls, 'bull')}, {count(feedback.cows, 'cow')}"


def clue_line(number: int, clue: Clue, width: int = 1) -> str:
    """Fixed-width type comes first, to stand in columns. Any more would wrap on a phone."""
    columns = f"{number:>{width}} {clue.guess.upper()} {clue.feedback}"
    return f"**`{columns}`** {in_words(clue.feedback)}"


def clue_lines(clues: Sequence[Clue], most: int) -> list[str]:
    """The latest clues, under a line that counts any before them."""
    hidden, width = max(0, len(clues) - most), len(str(len(clues)))
    lines = [clue_line(number, clue, width) for number, clue in enumerate(clues, start=1)]
    return [f"-# {guesses(hidden)} before these", *lines[hidden:]] if hidden else lines


def clue_file(clues: Sequence[Clue], remarks: Sequence[str] = ()) -> bytes:
    lines = (
        f"{number:>6}  {guess.upper()}  {feedback}  {in_words(feedback):<16}  {remark}".rstrip()
        for number, (guess, feedback) in enumerate(clues, start=1)
        for remark in [remarks[number - 1] if remarks else ""]
    )
    return "\n".join([*lines, ""]).encode()


def code(text: str) -> str:
    return f"**`{text.upper()}`**"


def guesses(number: int) -> str:
    return count(number, "guess", "guesses")


def describe(variant: Variant) -> str:
    if variant.mode is Mode.WORDS:
        repeats = "letters may repeat" if variant.repeats else "no letter twice"
        return f"a {variant.length}-letter word, {repeats}"
    if variant.repeats:
        return f"{variant.length} digits, which may repeat"
    return f"{variant.length} different digits"


def example(variant: Variant) -> str:
    if variant.mode is Mode.DIGITS:
        return "123456"[: variant.length]
    return {3: "cow", 4: "lamp", 5: "crane", 6: "planet"}[variant.length]


def code_form(action: Action, title: str, variant: Variant) -> Form:
    return Form(action, title, describe(variant).capitalize(), example(variant))
