from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bulls.codes import Mode, Variant, has_repeats, score
from engine.bulls.reading import BadCode, read_code
from engine.bulls.rules import check_guess, pick_secret

pairs = st.integers(3, 6).flatmap(
    lambda length: st.tuples(*[st.text("abcd", min_size=length, max_size=length)] * 2)
)


@pytest.mark.parametrize(
    ("secret", "guess", "feedback"),
    [
        ("0123", "0132", "+2 -2"),
        ("4271", "1234", "+1 -2"),
        ("1122", "1211", "+1 -2"),
        ("5803", "3850", "+1 -3"),
        ("cats", "hats", "+3 -0"),
        ("cats", "sale", "+1 -1"),
        ("cats", "aaaa", "+1 -0"),
        ("bell", "llam", "+0 -2"),
    ],
)
def test_worked_examples(secret, guess, feedback):
    assert str(score(secret, guess)) == feedback


@given(pairs)
def test_scoring_agrees_with_crossing_symbols_off_by_hand(pair):
    misses = [(hidden, guessed) for hidden, guessed in zip(*pair, strict=True) if hidden != guessed]
    unmatched = [hidden for hidden, _ in misses]
    for _, guessed in misses:
        if guessed in unmatched:
            unmatched.remove(guessed)
    assert score(*pair) == (len(pair[0]) - len(misses), len(misses) - len(unmatched))


@given(pairs)
def test_scoring_is_symmetric_and_only_the_secret_wins(pair):
    secret, guess = pair
    assert score(secret, guess) == score(guess, secret)
    assert (score(secret, guess).bulls == len(secret)) == (secret == guess)


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("1234", ["1 2 3 4", "1,2,3,4", "１２３４", "١٢٣٤", "1️⃣2️⃣3️⃣4️⃣", "12 34", "1-2-3-4", "#1234"]),
        ("lamp", [" LAMP ", "L A M P", "||lamp||", "“lamp”", "lamp.", "**la**mp", "> lamp"]),
        ("lamp", ["`lamp`", "```txt\nlamp\n```", "```lamp\n```", "la\u200bmp", "lamp 😀", "𝐥𝐚𝐦𝐩"]),
        ("lamp", ["<@123456> lamp", "lamp <:bull:123>", "🇱 🇦 🇲 🇵", "¿Lamp?", "lamp™"]),
        ("cafe", ["café", "cafe\u0301", "CAFÉ!"]),
    ],
)
def test_a_code_is_the_same_however_it_is_typed(code, spellings):
    assert {typed: read_code(typed) for typed in spellings} == dict.fromkeys(spellings, code)


@given(
    st.text(ascii_lowercase, min_size=3, max_size=6),
    st.sampled_from(["", " ", ",", "-", ". "]),
    st.sampled_from(["", "**", "||", "_", '"', "`", "~~"]),
)
def test_separators_markup_and_case_never_change_a_code(code, separator, markup):
    assert read_code(markup + separator.join(code).upper() + markup) == code


@given(st.text())
def test_any_text_is_plain_letters_or_digits_or_is_refused(text):
    try:
        code = read_code(text)
    except BadCode:
        return
    assert set(code) <= set(Variant.of(code).alphabet)


@pytest.mark.parametrize("mode", [Mode.DIGITS, Mode.WORDS])
@pytest.mark.parametrize("length", [4, 5, 6])
@pytest.mark.parametrize("repeats", [False, True])
def test_every_secret_can_be_guessed_and_repeats_only_where_allowed(mode, length, repeats):
    variant, random = Variant(mode, length, repeats), Random(1)
    secrets = [pick_secret(variant, random) for _ in range(40)]
    for secret in secrets:
        check_guess(variant, secret)
    assert any(map(has_repeats, secrets)) == repeats
