"""The dictionaries of the languages other than English, as words with their inflections."""

import csv
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

from spylls.hunspell import Dictionary  # type: ignore[import-not-found]

from engine.bulls.codes import LONGEST
from engine.bulls.languages import Language

Inflections: TypeAlias = dict[str, set[str]]
"""Each headword's forms, itself included, in lower case and with their accents."""

_HUNSPELL = {
    Language.SPANISH: "es_ES",
    Language.PORTUGUESE: "pt_BR",
    Language.FRENCH: "fr",
    Language.RUSSIAN: "ru_RU",
}
_LONGEST_STEM = LONGEST + 3
"""An inflection can be shorter than its headword."""
_GERMAN_CASES = ("nominativ", "genitiv", "dativ", "akkusativ")


def read_inflections(language: Language, hunspell: Path) -> Inflections:
    pairs = _german() if language is Language.GERMAN else _expand(hunspell / _HUNSPELL[language])
    inflections = defaultdict(set)
    for headword, form in pairs:
        inflections[headword].add(form)
    return inflections


def _expand(path: Path) -> Iterator[tuple[str, str]]:
    """Apply a Hunspell dictionary's suffixes. Names and units' symbols are left out."""
    dictionary = Dictionary.from_files(str(path))
    rules = dictionary.aff
    for entry in dictionary.dic.words:
        is_unwanted = entry.flags & {rules.FORBIDDENWORD, rules.KEEPCASE}
        if entry.stem.islower() and len(entry.stem) <= _LONGEST_STEM and not is_unwanted:
            yield entry.stem, entry.stem
            for form, flags in _suffixed(rules, entry.stem, entry.flags):
                yield entry.stem, form
                yield from ((entry.stem, twice) for twice, _ in _suffixed(rules, form, flags))
            for form in _prefixed(rules, entry.stem, entry.flags):
                yield form, form
                yield from ((form, both) for both, _ in _suffixed(rules, form, entry.flags))


def _suffixed(rules: Any, stem: str, flags: set[str]) -> Iterator[tuple[str, set[str]]]:  # noqa: ANN401
    for flag in flags:
        for suffix in rules.SFX.get(flag, ()):
            kept = stem.removesuffix(suffix.strip)
            is_short = len(kept + suffix.add) <= LONGEST
            if is_short and stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
                yield kept + suffix.add, suffix.flags


def _prefixed(rules: Any, stem: str, flags: set[str]) -> Iterator[str]:  # noqa: ANN401
    for flag in flags:
        for prefix in rules.PFX.get(flag, ()):
            form = prefix.add + stem.removeprefix(prefix.strip)
            is_word = form.isalpha() and form.islower() and len(form) <= _LONGEST_STEM
            if is_word and stem.startswith(prefix.strip) and prefix.cond_regexp.search(stem):
                yield form


def _german() -> Iterator[tuple[str, str]]:
    """Debian's German dictionaries are under the GPL, so join two that are not."""
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            if row["pos"] == "Substantiv" and row["lemma"].istitle():
                forms = [form for case, form in row.items() if case.startswith(_GERMAN_CASES)]
                yield from ((row["lemma"].lower(), form.lower()) for form in [row["lemma"], *forms])
    lookup = files("spacy_lookups_data") / "data" / "de_lemma_lookup.json.gz"
    for form, lemma in json.loads(gzip.decompress(lookup.read_bytes())).items():
        yield lemma.lower(), lemma.lower()
        yield lemma.lower(), form.lower()
