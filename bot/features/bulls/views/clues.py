"""The words for Bulls and Cows that every message shares."""

from collections.abc import Sequence

from bot.core.i18n import _, ngettext
from bot.ui.cards import Form, small
from bot.ui.custom_id import Action
from engine.bulls.codes import Clue, Feedback, Mode, Variant

BULL, COW = "🐂", "🐮"
_MOST_ROWS_IN_A_FORM = 12


def in_words(feedback: Feedback) -> str:
    return _(
        "{bulls}, {cows}",
        bulls=ngettext("{count} bull", "{count} bulls", feedback.bulls),
        cows=ngettext("{count} cow", "{count} cows", feedback.cows),
    )


def pegs(feedback: Feedback) -> str:
    """As many as there are, and no blanks. A row of four would be read place by place."""
    return BULL * feedback.bulls + COW * feedback.cows


def clue_line(clue: Clue, remark: str = "") -> str:
    """Fixed-width type comes first, so that the scores and the pegs stand in columns."""
    parts = (code(clue.guess), f"`{clue.feedback}`", pegs(clue.feedback), remark)
    return " ".join(filter(None, parts))


def clue_lines(clues: Sequence[Clue], most: int) -> list[str]:
    """The latest clues, under a line that counts any before them."""
    hidden = max(0, len(clues) - most)
    return [small(earlier(hidden))] * bool(hidden) + list(map(clue_line, clues[hidden:]))


def meaning(mode: Mode) -> list[str]:
    """What the pegs and the signs stand for."""
    if mode is Mode.DIGITS:
        bull, cow = _("right digit, right place"), _("right digit, wrong place")
    else:
        bull, cow = _("right letter, right place"), _("right letter, wrong place")
    return [small(f"{BULL} `+` {bull}"), small(f"{COW} `-` {cow}")]


def tracker(variant: Variant, clues: Sequence[Clue]) -> list[str]:
    """Only a `+0 -0` rules a symbol out. Deducing anything more is the player's fun."""
    if not clues:
        return []
    used = {symbol for clue in clues for symbol in clue.guess}
    absent = {symbol for clue in clues if not any(clue.feedback) for symbol in clue.guess}
    alphabet = variant.mode.alphabet
    groups = (
        (_("Untried"), "**{}**", set(alphabet) - used),
        (_("Tried"), "{}", used - absent),
        (_("Ruled out"), "~~{}~~", absent),
    )
    return [
        f"{title}: {style.format(' '.join(s.upper() for s in alphabet if s in symbols))}"
        for title, style, symbols in groups
        if symbols
    ]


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


def code_form(action: Action, title: str, variant: Variant, clues: Sequence[Clue] = ()) -> Form:
    label = describe(variant)
    context = "\n".join([*clue_lines(clues, _MOST_ROWS_IN_A_FORM), *tracker(variant, clues)])
    return Form(action, title, label[0].upper() + label[1:], example(variant), context)
