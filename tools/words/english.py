"""The English lists, from SCOWL."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from lemminflect import getAllLemmas  # type: ignore[import-not-found]
from wordfreq import zipf_frequency  # type: ignore[import-not-found]

from engine.bulls.lexicon import FAMILIAR_ZIPF, RAREST_ZIPF
from engine.bulls.words import blocked_words, offensive_words, read_word_list

COMMON_SPELLINGS = ("english", "american")
# The first variants hold everyday spellings such as "gray" and "okay".
ALL_SPELLINGS = (*COMMON_SPELLINGS, "british", "british_z", "variant_1", "british_variant_1")
RARE_SIZE, DICTIONARY_SIZE, EVERYDAY_SIZE = 80, 70, 40
"""SCOWL's sizes. A rare word that is also a name is frequent, so frequency alone would pass it."""
SECRET_ZIPF, PROBE_ZIPF = 3.0, 2.7
CORRECTIONS = Path(__file__).with_name("en")

zipf = partial(zipf_frequency, lang="en")


def scowl_words(folder: Path, spellings: Iterable[str], largest_size: int) -> set[str]:
    if not folder.is_dir():
        raise NotADirectoryError(folder)
    words = set()
    for spelling in spellings:
        for path in folder.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= largest_size:
                words.update(without_accents(path.read_text(encoding="utf-8")).split())
    return {word for word in words if re.fullmatch("[a-z]{3,6}", word)} - blocked_words()


def rare_words(scowl: Path) -> set[str]:
    return scowl_words(scowl, (*ALL_SPELLINGS, "variant_2", "british_variant_2"), RARE_SIZE)


def without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def is_dictionary_form(word: str) -> bool:
    """Whether a word is no inflection of another, as any part of speech."""
    return all(lemma == word for lemmas in getAllLemmas(word).values() for lemma in lemmas)


def build_lists(scowl: Path) -> dict[str, set[str]]:
    extra_words, extra_secrets, unfit = (
        read_word_list(CORRECTIONS / name)
        for name in ("extra-words.txt", "extra-secrets.txt", "unfit-secrets.txt")
    )
    dictionary = scowl_words(scowl, ALL_SPELLINGS, DICTIONARY_SIZE) | extra_words
    everyday = scowl_words(scowl, COMMON_SPELLINGS, EVERYDAY_SIZE) - offensive_words() - unfit
    secrets = {
        word
        for word in everyday
        if len(word) > 3 and zipf(word) >= SECRET_ZIPF and is_dictionary_form(word)
    } | {word for word in extra_secrets if zipf(word) >= FAMILIAR_ZIPF}
    probes = {word for word in everyday if zipf(word) >= PROBE_ZIPF}
    return {
        "dictionary.txt": dictionary,
        "frequencies.txt": {
            f"{word} {zipf(word):.2f}" for word in dictionary if zipf(word) > RAREST_ZIPF
        },
        "secrets.txt": secrets,
        "probes.txt": secrets | (probes - {f"{word}s" for word in unfit}),
    }
