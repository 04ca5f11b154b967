"""The words beyond a language's dictionary that count as guesses, from wordfreq."""

from collections.abc import Iterable
from pathlib import Path

from simplemma import is_known, lemmatize  # type: ignore[import-not-found]
from wordfreq import iter_wordlist, zipf_frequency  # type: ignore[import-not-found]

from engine.bulls.codes import SHORTEST
from engine.bulls.languages import Language
from engine.bulls.lexicon import EVERYDAY_ZIPF
from engine.bulls.words import DATA, read_word_list
from tools.words.others import commonest_spellings, playable


def build_guesses(language: Language, also_known: Iterable[str] = ()) -> set[str]:
    """Take every frequent word, and each rarer one that is known to be a word and not a typo.

    The language's other lists must have been written.
    """
    known = set(also_known)
    obscene = _obscenities(language)
    listed = {language.fold(word) for word in read_word_list(DATA / language / "dictionary.txt")}

    def is_guess(word: str) -> bool:
        if len(set(word)) == 1:  # `mmmm` is a way to test one letter, and no word
            return False
        if zipf_frequency(word, language.value) >= EVERYDAY_ZIPF:
            return True
        is_word = word in known or is_known(word, language.value)
        return is_word and language.fold(lemmatize(word, language.value)) not in obscene

    words = {*filter(is_guess, playable(language, iter_wordlist(language.value)))}
    return {
        spelt
        for word, spelt in commonest_spellings(language, words | _extra_guesses(language)).items()
        if len(word) > SHORTEST and word not in listed and word not in obscene
    }


def _obscenities(language: Language) -> set[str]:
    """The language's own and English's, which are understood everywhere."""
    english = read_word_list(DATA / "en" / "blocked.txt") - _extra_guesses(Language.ENGLISH)
    blocked = read_word_list(DATA / language / "blocked.txt") | english
    return set(blocked) - set(map(language.fold, _extra_guesses(language)))


def _extra_guesses(language: Language) -> set[str]:
    return set(read_word_list(Path(__file__).with_name(language.value) / "extra-guesses.txt"))
