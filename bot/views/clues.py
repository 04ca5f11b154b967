"""The words for Bulls and Cows that every message shares."""

from bot.views.cards import count
from engine.bulls.codes import Clue, Feedback, Mode, Variant


def in_words(feedback: Feedback) -> str:
    return f"{count(feedback.bulls, 'bull')}, {count(feedback.cows, 'cow')}"


def clue_line(number: int, clue: Clue, width: int = 1) -> str:
    """Fixed-width type comes first, to stand in columns. Any more would wrap on a phone."""
    columns = f"{number:>{width}} {clue.guess.upper()} {clue.feedback}"
    return f"**`{columns}`** {in_words(clue.feedback)}"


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
