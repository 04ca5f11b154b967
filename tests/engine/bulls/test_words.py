import pytest

from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.rules import check_guess, possible_secrets
from engine.bulls.words import (
    DATA,
    blocked_words,
    common_words,
    is_familiar,
    is_word,
    lexicon,
    offensive_words,
    read_word_list,
    spelling,
    zipf,
)
from harness.words import all_words, probe_words

SECRETS = {word for length in (4, 5, 6) for word in common_words(length)}


@pytest.mark.parametrize(
    "words",
    [
        "april june july august monday friday sunday easter",
        "wifi vlog noob emoji selfie ebook",
        "chai donut panini gelato",
        "damn crap darn heck",
        "irish greek arab hindu swiss indian",
        "spit colour color gray cafe",
    ],
)
def test_everyday_words_are_accepted(words):
    for word in words.split():
        check_guess(Variant.of(word), word)


def test_slurs_and_obscenities_are_not():
    assert {"shit", "coon", "squaw", "faggot"} <= blocked_words()
    assert not all_words() & blocked_words()


@pytest.mark.parametrize("length", [4, 5, 6])
def test_there_are_plenty_of_secrets_with_no_repeated_letter(length):
    assert len(possible_secrets(Variant(Mode.WORDS, length))) >= 700


@pytest.mark.parametrize(
    "words",
    [
        "mads bani hims yous rifest",
        "herpes feces heroin murder naked",
        "cats boxes walked going bigger went mice",
        "john peter gonna",
    ],
)
def test_oddities_unpleasant_words_and_inflections_are_not_secrets(words):
    assert SECRETS.isdisjoint(words.split())


def test_no_secret_is_another_with_an_ending():
    inflected = {word + ending for word in SECRETS for ending in ("s", "es", "ed", "ing")}
    assert SECRETS & inflected == {"wicked"}


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_secrets_and_probes_are_familiar_words(length):
    assert set(common_words(length)) < set(probe_words(length)) < all_words()
    assert all(map(is_familiar, probe_words(length)))


def test_the_plural_of_an_offensive_word_is_offensive():
    plurals = {f"{word}s" for word in offensive_words()} & all_words()
    assert plurals - offensive_words() == {"assess", "fats"}


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_words_come_in_the_order_that_the_search_for_trees_needs(length):
    known = lexicon(Language.ENGLISH)
    rows = list(map(known.row, known.likeliest_first(length)))
    for column in (known.weights, known.is_familiar, ~known.is_offensive):
        assert list(column[rows]) == sorted(column[rows], reverse=True)
        assert column[rows[0]] != column[rows[-1]]


@pytest.mark.parametrize("language", Language)
def test_the_lexicon_has_each_word_of_the_files_with_its_spelling_and_frequency(language):
    variant = Variant(Mode.WORDS, language=language)
    spellings = sorted(read_word_list(DATA / language / "dictionary.txt"))
    words = language.fold(" ".join(spellings)).split()
    assert all_words(language) == set(words)
    assert [spelling(variant, word) for word in words] == spellings
    for line in (DATA / language / "frequencies.txt").read_text("utf-8").splitlines():
        word, frequency = line.split()
        assert zipf(word, language) == float(frequency)


@pytest.mark.parametrize("text", ["", "lampsss", "abacusx", "lämp", "灯", "ÿÿÿÿÿÿ"])
def test_what_only_resembles_a_word_is_none(text):
    assert is_word("lamp")
    assert is_word("abacus")
    assert not (is_word(text))
    assert not (is_familiar(text))
    assert zipf(text) == 2.0
