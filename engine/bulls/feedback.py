"""Feedback that a person gives: reading it, and telling whether any secret could give it."""

import re

from engine.bulls.codes import Feedback
from engine.bulls.languages import Language
from engine.errors import Refusal

_WORDS = {
    "0": "zero none nothing cero nada ningun ninguno ninguna sin ni nenhum nenhuma sem nem "
    "rien aucun aucune pas sans null nichts kein keine keinen keins ohne ноль нуль ничего без",
    "1": "one uno una um uma une ein eine einen eins один одна одну",
    "2": "two dos dois duas deux zwei два две",
    "3": "three tres trois drei три",
    "4": "four cuatro quatro quatre vier четыре",
    "5": "five cinco cinq fünf fuenf пять",
    "6": "six seis sechs шесть",
    "7": "seven siete sete sept sieben семь",
    "8": "eight ocho oito huit acht восемь",
    "9": "nine nueve nove neuf neun девять",
    "10": "ten diez dez dix zehn десять",
    "11": "eleven once onze elf одиннадцать",
    "12": "twelve doce doze douze zwölf двенадцать",
    "B": "b bull bulls t toro toros fija fijas touro touros boi bois taureau taureaux "
    "bulle bullen stier stiere б бык быка быков быки black blacks",
    "C": "c cow cows v vaca vacas pica picas vache vaches k kuh kühe kuehe "
    "к корова коровы коров корову white whites",
    "A": "a un",  # one, but only before a bull or a cow
    "N": "no нет",  # likewise zero
    "W": "wrong miss misses mal errado errados errada faux falsch мимо неверно",
    "E": "all everything every todo todos todas tudo tout tous alle alles все",
    "?": "not isnt wasnt dont didnt or maybe perhaps probably if unless more less fewer least "
    "most half instead o ou quizas quiza talvez mas mais menos nao peut plus moins nicht oder "
    "vielleicht mehr weniger не или может наверное больше меньше right correct place misplaced",
    "": "and y e et de und и but just only so then it its is was are were that thats there theres "
    "this of them those these at i you got get have has think well ok okay oh hmm nope sorry "
    "score scores solo so son es hay tienes apenas tem seulement juste nur davon das ist sind "
    "только всего это",
}
"""What people type in any of the languages, by what it stands for. `?` makes a reading doubtful."""
_fold = Language.ENGLISH.fold
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in _fold(words).split()}
_DASH = re.compile("[\u2010-\u2015\u2212]")
_ANIMALS = re.compile(r"\s*(?:[🐂🐮🐄]\s*)+")
_A_AND_B = re.compile(r"\W*(?P<bulls>\d\d?)\s*a(?:\W*(?P<cows>\d\d?)\s*b)?\W*")
"""As much of Asia writes it, where A is for bulls."""
_LONE_B = re.compile(r"\W*\d+\s*b\W*")
"""Bulls to some people, and cows to those who write A and B."""
_BULLS, _COWS = r"(?P<bulls>\d\d?)", r"(?P<cows>\d\d?)"
_FORMS = tuple(
    map(
        re.compile,
        (
            rf"(?:\+ )?{_BULLS} - {_COWS}",
            rf"\+ {_BULLS}",
            rf"- {_COWS}(?: \+ {_BULLS})?",
            rf"{_BULLS} {_COWS}",
            r"(?P<bulls>\d)(?P<cows>\d)",
            rf"{_BULLS} B(?: {_COWS} C)?",
            rf"{_COWS} C(?: {_BULLS} B)?",
            rf"B {_BULLS}(?: C {_COWS})?",
            rf"C {_COWS}(?: B {_BULLS})?",
            "0|E W",
        ),
    )
)


def read_feedback(text: str, length: int = 4) -> Feedback | None:
    """Read `+2 -1`, `2b1c`, `2A1B`, `2 1`, `🐂🐮`, `none` or `no, just one cow`, in any language.

    Return None if there is any doubt, as with `2`, `not 2 bulls` or `2 bulls or 3`.
    """
    if _ANIMALS.fullmatch(text):
        return Feedback(text.count("🐂"), len(re.findall("[🐮🐄]", text)))
    text = _DASH.sub("-", _fold(re.sub("[🐮🐄]", " cow ", text.replace("🐂", " bull "))))
    match = _A_AND_B.fullmatch(text)
    if not match and not _LONE_B.fullmatch(text):
        terms = _terms(text)
        is_one_number = terms in map(str, range(10, length + 1))
        match = next((found for form in _FORMS if (found := form.fullmatch(terms))), None)
        match = None if is_one_number else match
    counts = match.groupdict() if match else {}
    return match and Feedback(int(counts.get("bulls") or 0), int(counts.get("cows") or 0))


def _terms(text: str) -> str:
    """Reduce a sentence to its numbers and signs, and a letter for each word that matters."""
    text = re.sub(r"\bc['’]est\b|['’]", "", re.sub(r"^\W*(no|нет|non|nein|nao)\s*[,.!]", "", text))
    text = re.sub(r"\b(ni una?|ни одного|ни однои)\b", "0", text).replace("?", " or ")
    words = re.findall(r"\d+|[^\W\d_]+|[+-]", text)
    terms = " ".join(_MEANINGS.get(word, "X" if word.isalpha() else word) for word in words)
    terms = re.sub(r"\bN +(?=[BC])", "0 ", re.sub(r"\bA +(?=[BC])", "1 ", terms))
    if re.search("[BC]", terms):  # Where the counts are named, the rest is only the sentence.
        terms = re.sub(r"[AEN+-]|(?<!\d )X", " ", terms)
    elif re.search(r"\+ \d+ - \d", terms):
        terms = re.sub(r"[AENX]|^- (?=\+)", " ", terms)
    return " ".join(terms.split())


def possible_cows(length: int, bulls: int) -> range:
    """Return the possible counts. With one place left, a right symbol in it would be a bull."""
    return range(1 if bulls == length - 1 else length - bulls + 1)


def check_feedback(length: int, feedback: Feedback) -> None:
    if feedback.cows not in possible_cows(length, feedback.bulls):
        raise Refusal(
            "No secret of length {length} can score `{score}`. Count again.",
            length=length,
            score=str(feedback),
        )
