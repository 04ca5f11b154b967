"""The words for Bulls and Cows that every message shares."""

from collections.abc import Sequence

from bot.core.i18n import _, ngettext
from bot.ui.cards import Form, small
from bot.ui.custom_id import Action
from engine.bulls.codes import Clue, Feedback, Mode, Variant


def in_words(feedback: Feedback) -> str:
    return _(
        "{bulls}, {cows}",
        bulls=ngettext("{count} bull", "{count} bulls", feedback.bulls),
        cows=ngettext("{count} cow", "{count} cows", feedback.cows),
    )


def clue_line(number: int, clue: Clue, width: int = 1) -> str:
    """Fixed-width type comes first, to stand in columns. Any more would wrap on a phone."""
    columns = f"{number:>{width}} {clue.guess.upper()} {clue.feedback}"
    return f"**`{columns}`** {in_words(clue.feedback)}"


def clue_lines(clues: Sequence[Clue], most: int) -> list[str]:
    """The latest clues, under a line that counts any before them."""
    hidden, width = max(0, len(clues) - most), len(str(len(clues)))
    lines = [clue_line(number, clue, width) for number, clue in enumerate(clues, start=1)]
    return [small(earlier(hidden)), *lines[hidden:]] if hidden else lines


def earlier(count: int) -> str:
    return ngettext("{count} guess before these", "{count} guesses before these", count)


def clue_file(clues: Sequence[Clue], remarks: Sequence[str] = ()) -> bytes:
    words = {feedback: in_words(feedback) for feedback in {clue.feedback for clue in clues}}
    lines = (
        f"{number:>6}  {guess.upper()}  {feedback}  {words[feedback]:<16}  {remark}".rstrip()
        for number, (guess, feedback) in enumerate(clues, start=1)
        for remark in [remarks[number - 1] if remarks else ""]
    )
    return "\n".join([*lines, ""]).encode()


def code(text: str) -> str:
    return f"**`{text.upper()}`**"


def guesses(count: int) -> str:
    return ngettext("{count} guess", "{count} guesses", count)


def describe(variant: Variant) -> str:
    """A phrase that stands alone, or after a colon."""
    length = variant.length
    if variant.mode is Mode.WORDS and variant.repeats:
        return _("a {length}-letter word, letters may repeat", length=length)
    if variant.mode is Mode.WORDS:
        return _("a {length}-letter word, no letter twice", length=length)
    if variant.repeats:
        return ngettext(
            "{count} digit, which may repeat", "{count} digits, which may repeat", length
        )
    return ngettext("{count} different digit", "{count} different digits", length)


def example(variant: Variant) -> str:
    if variant.mode is Mode.DIGITS:
        return "123456"[: variant.length]
    return {3: "cow", 4: "lamp", 5: "crane", 6: "planet"}[variant.length]


def code_form(action: Action, title: str, variant: Variant) -> Form:
    label = describe(variant)
    return Form(action, title, label[0].upper() + label[1:], example(variant))
