import subprocess
import sys
import unicodedata
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.detection import detect_secret
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill
from engine.bulls.reading import BadCode, WrongAlphabet, read_code, read_guess
from engine.bulls.rules import check_guess, pick_secret, possible_secrets
from engine.bulls.solver import find_candidates, next_guess, solve
from engine.bulls.words import (
    DATA,
    blocked_words,
    common_words,
    is_everyday,
    is_guess,
    offensive_words,
    read_word_list,
    spelling,
)
from engine.errors import Refusal
from harness.solver import WORD_GAMES, games
from harness.words import all_words, probe_words
from tests.engine.bulls.duels import play
from tests.marks import slow_if_six_letters

EN, ES, PT, FR, DE, RU = Language
OTHERS = [ES, PT, FR, DE, RU]


def words(language, length=4):
    return Variant(Mode.WORDS, length, language=language)


def name(variant):
    return f"{variant.language}-{variant.length}"


@pytest.mark.parametrize(
    ("language", "typed", "code"),
    [
        (EN, "año", "ano"),
        (ES, "¡Año!", "año"),
        (ES, "pingüí", "pingui"),
        (PT, "ação", "acao"),
        (FR, "cœur", "coeur"),
        (FR, "naïf", "naif"),
        (DE, "Größe", "grösse"),
        (DE, "Café", "cafe"),
        (RU, "«Ёжик»", "ежик"),
        (RU, "й о г а", "йога"),
        (RU, "за\u0301мок", "замок"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_letters_are_folded_as_the_language_does(language, typed, code, form):
    for text in (typed, typed.upper(), f"||{typed.lower()}||"):
        assert read_guess(words(language), unicodedata.normalize(form, text)) == code


@given(st.text(), st.sampled_from(Language))
def test_any_text_is_of_the_alphabet_or_is_refused(text, language):
    try:
        code = read_code(text, language)
    except BadCode:
        return
    assert set(code) <= set(Variant.of(code, language).alphabet)


@pytest.mark.parametrize(("language", "typed"), [(RU, "lamp"), (RU, "мaмa"), (ES, "мама")])
def test_another_alphabet_is_refused(language, typed):
    with pytest.raises(WrongAlphabet):
        read_guess(words(language), typed)
    with pytest.raises(WrongAlphabet):
        check_guess(words(language), typed)


def test_a_stored_variant_is_english_and_only_words_have_a_language():
    stored = '{"mode": "words", "length": 4, "repeats": false}'
    assert TypeAdapter(Variant).validate_json(stored) == words(EN)
    assert Variant(language=RU) == Variant()


@pytest.mark.parametrize(
    ("language", "secret"),
    [(ES, "limón"), (PT, "avião"), (FR, "cœur"), (DE, "spaß"), (RU, "ёлка")],
)
def test_a_secret_is_shown_with_its_accents(language, secret):
    code = language.fold(secret)
    assert code in common_words(len(code), language)
    assert spelling(words(language, len(code)), code) == secret


def test_any_word_is_spelt_and_anything_else_is_left():
    assert spelling(words(ES, 5), "tenia") == "tenía"
    assert spelling(words(ES), "qqqq") == "qqqq"
    assert spelling(Variant(), "1234") == "1234"


@pytest.mark.parametrize(
    ("language", "accepted", "refused"),
    [
        (ES, "gatos comí niñas lunes wifi tonto", "puta putas joder mierda lamp"),
        (PT, "gatos comeu ações março burro", "puta porra merda fodeu lamp"),
        (FR, "chats mangé yeux lundi idiot", "pute putes merde nègre lamp"),
        (DE, "häuser ging schöne montag dumm", "fotze ficken neger huren shelf"),
        (RU, "кошки читал домой среду дурак", "хуй блядь сука жопу ыыыы"),
    ],
)
def test_inflections_and_mild_words_are_guesses_and_obscenities_are_not(
    language, accepted, refused
):
    for word in language.fold(accepted).split():
        check_guess(words(language, len(word)), word)
    for word in language.fold(refused).split():
        with pytest.raises(Refusal, match="not in my dictionary"):
            check_guess(words(language, len(word)), word)


@pytest.mark.parametrize("variant", WORD_GAMES, ids=name)
def test_there_are_plenty_of_secrets_and_all_are_fit_to_say(variant):
    language, length = variant.language, variant.length
    probes = set(probe_words(length, language))
    assert len(possible_secrets(variant)) >= 400
    assert set(common_words(length, language)) <= probes <= all_words(language)
    assert probes.isdisjoint(offensive_words(language))


@pytest.mark.parametrize("language", Language)
def test_the_dictionary_is_of_the_alphabet_and_has_nothing_blocked(language):
    assert set("".join(all_words(language))) == set(language.alphabet)
    assert all_words(language).isdisjoint(blocked_words(language))


@pytest.mark.parametrize("language", Language)
def test_further_guesses_are_playable_and_new_and_none_is_obscene(language):
    further = set(map(language.fold, read_word_list(DATA / language / "guesses.txt")))
    assert all(is_guess(word, language) for word in further)
    assert set("".join(further)) <= set(language.alphabet)
    assert set(map(len, further)) == {4, 5, 6}
    assert further.isdisjoint(all_words(language))
    assert all(len(set(word)) > 1 for word in further)
    tolerated = {
        each.fold(word)
        for each in (EN, language)
        for word in read_word_list(DATA.parents[2] / "tools/words" / each / "extra-guesses.txt")
    }
    assert further & (blocked_words() | blocked_words(language)) <= tolerated


@pytest.mark.parametrize(
    ("language", "word"),
    [(EN, "snatch"), (EN, "beaver"), (FR, "pedale"), (ES, "rabo"), (PT, "macaco"), (RU, "петух")],
)
def test_a_word_with_an_ugly_second_meaning_is_only_a_guess(language, word):
    check_guess(words(language, len(word)), word)
    assert word not in probe_words(len(word), language)
    assert word in offensive_words(language)
    assert not is_everyday(word, language)


@pytest.mark.parametrize(
    ("typed", "length", "code"),
    [
        ("Schoen", 5, "schön"),
        ("ueber", 4, "über"),
        ("Baeume", 5, "bäume"),
        ("Groesse", 6, "grösse"),
        ("Feuer", 5, "feuer"),
        ("Feuer", 4, "feuer"),
        ("ue" * 500, 4, "ue" * 500),
    ],
    ids=lambda value: str(value)[:8],
)
def test_two_letters_are_an_umlaut_only_where_that_makes_a_word_that_fits(typed, length, code):
    assert read_guess(words(DE, length), typed) == code
    assert read_guess(words(EN, length), typed) == typed.lower()


@pytest.mark.parametrize("variant", slow_if_six_letters(WORD_GAMES[3:]), ids=name)
def test_the_solver_finds_the_secrets_soon_and_says_only_words_that_were_read(variant):
    secrets = common_words(variant.length, variant.language)
    misses = dict(games(lambda clues, _: next_guess(variant, clues), secrets))
    assert fmean(len(misses[secret]) + 1 for secret in secrets) <= 5.6
    assert set().union(*misses.values()) <= set(probe_words(variant.length, variant.language))


@pytest.mark.parametrize("language", OTHERS)
def test_an_offensive_word_is_solved_without_saying_another(language):
    offensive = offensive_words(language)
    spellable = [word for word in sorted(offensive) if set(word) <= set(language.alphabet)]
    for secret in Random(0).sample([word for word in spellable if len(word) < 6], 20):
        *before, last = solve(secret, variant=words(language, len(secret)))
        assert last.clue.guess == secret
        assert offensive.isdisjoint(step.clue.guess for step in before)


@pytest.mark.parametrize(("language", "secret"), [(ES, "zñzñ"), (DE, "üüäö"), (RU, "яюяъяя")])
def test_a_string_of_the_last_letters_is_solved(language, secret):
    assert solve(secret, variant=Variant.of(secret, language))[-1].clue.guess == secret


def test_strings_are_counted_over_the_whole_alphabet():
    assert find_candidates(words(RU), [Clue("яяяя", score("яяяъ", "яяяя"))]).count == 4 * 31


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("skill", Skill)
def test_every_skill_finishes_with_legal_guesses(language, skill):
    variant, random = words(language, 5), Random(0)
    clues = play(skill, pick_secret(variant, random), random, seed=1, variant=variant)
    assert offensive_words(language).isdisjoint(dict(clues))


@pytest.mark.parametrize("language", OTHERS)
def test_hints_lead_to_the_secret_and_the_review_approves(language):
    variant, clues = words(language), []
    secret = pick_secret(variant, Random(0))
    while secret not in dict(clues):
        nudge = hint(variant, clues, secret=secret)
        check_guess(variant, nudge.guess, tried=dict(clues))
        assert nudge.ruled_out not in set(secret)
        clues.append(Clue(nudge.guess, score(secret, nudge.guess)))
    assert {each.skill for each in review(variant, secret, list(dict(clues))).guesses} == {1}


@pytest.mark.parametrize(
    ("typed", "preferred", "language", "code"),
    [
        ("año", EN, ES, "año"),
        ("AN\u0303O", PT, ES, "año"),
        ("ação", ES, PT, "acao"),
        ("cœur", EN, FR, "coeur"),
        ("grün", EN, DE, "grün"),
        ("Fuß", ES, DE, "fuss"),
        ("Ёлка", EN, RU, "елка"),
        ("café", EN, EN, "cafe"),
        ("café", FR, FR, "cafe"),
        ("perro", EN, ES, "perro"),
        ("katze", FR, DE, "katze"),
        ("lamp", ES, EN, "lamp"),
        ("lamp", RU, EN, "lamp"),
        ("gato", ES, ES, "gato"),
        ("gato", PT, PT, "gato"),
        ("qzxj", DE, DE, "qzxj"),
        ("qzxj", RU, EN, "qzxj"),
        ("1234", RU, EN, "1234"),
    ],
)
def test_letters_decide_then_the_lists_then_the_person(typed, preferred, language, code):
    assert detect_secret(typed, preferred) == (Variant.of(code, language), code)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("λόγος", "Latin or the Russian"),
        ("мaмa", "Latin or"),
        ("кораблестроение", "3 to 12 letters"),
    ],
)
def test_a_secret_in_no_language_is_refused(typed, why):
    with pytest.raises(BadCode, match=why):
        detect_secret(typed)


def test_a_language_is_not_read_until_it_is_used():
    script = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
from tests.marks import slow_if_six_letters
from engine.bulls.detection import detect_secret
from tests.marks import slow_if_six_letters
from engine.bulls.languages import Language
detect_secret("gato", Language.SPANISH)
"""
    opened = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    lists = [path.replace("\\", "/") for path in opened if path.endswith(".txt")]
    read = {path.partition("bulls/data/")[2] for path in lists}
    assert {name for name in read if not name.startswith("es/")} == {"en/blocked.txt"}
