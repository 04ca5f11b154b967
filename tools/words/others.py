"""The lists of the languages other than English, which all follow one recipe."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from simplemma import lemmatize  # type: ignore[import-not-found]
from wordfreq import zipf_frequency  # type: ignore[import-not-found]

from engine.bulls.codes import LONGEST, SHORTEST, has_repeats
from engine.bulls.languages import Language
from engine.bulls.lexicon import FAMILIAR_ZIPF
from engine.bulls.words import blocked_words, read_word_list
from tools.words.sources import Inflections

SHORTLIST = 640
"""The most frequent dictionary forms of a length are taken until so many repeat no letter."""
SECRET_ZIPF, SHORT_PROBE_ZIPF = 2.9, 3.7


def build_lists(language: Language, inflections: Inflections) -> dict[str, set[str]]:
    def corrections(name: str) -> frozenset[str]:
        return read_word_list(Path(__file__).with_name(language.value) / f"{name}.txt")

    def folded(words: Iterable[str]) -> set[str]:
        return set(map(language.fold, playable(language, words)))

    def inflected(words: Iterable[str]) -> set[str]:
        return {form for word in words for form in inflections.get(word, {word})}

    zipf = partial(zipf_frequency, lang=language.value)
    obscene, extra_secrets = corrections("blocked"), corrections("extra-secrets")
    extra_words = corrections("extra-words")
    stinging = folded(inflected(obscene | corrections("sensitive")))
    # A form of an obscenity that is also a form of a harmless word is only sensitive.
    harmless = inflected(inflections.keys() - obscene) - obscene
    if unknown := extra_secrets - harmless - extra_words:
        raise ValueError(f"{language}: {min(unknown)} is an extra secret, but is not a word")
    blocked = folded(obscene) | (folded(inflected(obscene)) - folded(harmless))
    blocked -= folded(extra_words | extra_secrets)
    sensitive = stinging - blocked - folded(extra_secrets)

    offensive = blocked | sensitive | blocked_words()
    fit = set(shortlist(language, inflections)) - corrections("unfit-secrets")
    chosen = {word for word in fit if language.fold(word) not in offensive}
    probes = commonest_spellings(language, chosen) | commonest_spellings(language, extra_secrets)
    forms = harmless | inflected(obscene) | extra_words
    spellings = commonest_spellings(language, forms) | commonest_spellings(language, extra_words)
    spellings |= probes
    frequencies = {language.fold(form): zipf(form) for form in by_rising_frequency(language, forms)}
    frequencies |= {word: max(zipf(spelt), FAMILIAR_ZIPF) for word, spelt in probes.items()}
    return {
        "dictionary.txt": {spelt for word, spelt in spellings.items() if word not in blocked},
        "frequencies.txt": {
            f"{word} {frequency:.2f}"
            for word, frequency in frequencies.items()
            if frequency >= FAMILIAR_ZIPF and word not in blocked
        },
        "secrets.txt": {spelt for word, spelt in probes.items() if len(word) > SHORTEST},
        "probes.txt": set(probes),
        "sensitive.txt": sensitive,
        "blocked.txt": blocked,
    }


def shortlist(language: Language, inflections: Inflections) -> Iterator[str]:
    """Frequent dictionary forms. Those of three letters are only for probing with."""
    without_repeats = dict.fromkeys(range(SHORTEST, LONGEST + 1), 0)
    for word in reversed(by_rising_frequency(language, inflections)):
        code = language.fold(word)
        floor = SECRET_ZIPF if len(code) > SHORTEST else SHORT_PROBE_ZIPF
        is_wanted = without_repeats[len(code)] < SHORTLIST
        if is_wanted and zipf_frequency(word, language.value) >= floor and is_lemma(language, word):
            without_repeats[len(code)] += not has_repeats(code)
            yield word


def is_lemma(language: Language, word: str) -> bool:
    """Whether a word is no inflection of another. A German noun is known by its capital."""
    typed = (word, word.title()) if language is Language.GERMAN else (word,)
    return any(lemmatize(text, language.value).lower() == word for text in typed)


def commonest_spellings(language: Language, words: Iterable[str]) -> dict[str, str]:
    """Words that differ only in accents are one word in the game."""
    return {language.fold(word): word for word in by_rising_frequency(language, words)}


def by_rising_frequency(language: Language, words: Iterable[str]) -> list[str]:
    return sorted(
        playable(language, words), key=lambda word: (zipf_frequency(word, language.value), word)
    )


def playable(language: Language, words: Iterable[str]) -> Iterator[str]:
    for word in words:
        if len(word) <= LONGEST and word.isalpha():
            code = language.fold(word)
            if SHORTEST <= len(code) <= LONGEST and set(code) <= set(language.alphabet):
                yield word
