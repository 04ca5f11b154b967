import json
import tracemalloc
from codecs import BOM_UTF8
from io import BytesIO

import pytest

from engine.bulls.codes import Mode, Variant, score
from engine.bulls.rules import possible_secrets
from engine.checkers import puzzles
from engine.checkers.notation import write_position
from engine.checkers.rules import Position
from engine.protocol import MAX_LINE_BYTES, answer, answers
from tests.engine.checkers.games import MIDFIELD, NINE_IN, position_of

START = write_position(Position.start())
SCORE = b'{"do": "score", "secret": "cats", "guess": "sale"}'
SCORED = '{"bulls": 1, "cows": 1}'


def ask(do, **fields):
    return json.loads(answer(json.dumps({"do": do, **fields})))


def test_score_reads_both_codes_as_a_players_text():
    assert ask("score", secret="||cats||", guess="S A L E") == {"bulls": 1, "cows": 1}


@pytest.mark.parametrize(
    ("secret", "options"),
    [("4271", {}), ("7707", {}), ("7707", {"repeats": True}), ("fizz", {"mode": "words"})],
)
def test_guess_finds_a_secret_from_its_history_alone(secret, options):
    history = []
    while (guess := ask("guess", history=history, **options)["guess"]) != secret:
        history.append([guess, *score(secret, guess)])
        assert len(history) < 10


@pytest.mark.parametrize(("strategy", "eighth"), [("replacement", "rtao"), ("permutation", "etai")])
def test_guess_follows_the_strategy_asked_for(strategy, eighth):
    history = []
    while (
        guess := ask("guess", mode="words", strategy=strategy, history=history)["guess"]
    ) != "etis":
        history.append([guess, *score("etis", guess)])
    assert [history[0][0], history[7][0]] == ["etao", eighth]


def test_words_lists_the_secrets_and_the_guesses_of_a_length():
    secrets = ask("words", language="en", length=5, list="secrets")["words"]
    guesses = ask("words", language="en", length=5, list="guesses")["words"]
    assert secrets == possible_secrets(Variant(Mode.WORDS, 5, repeats=True))
    assert set(secrets) | {"lamps", "april"} < set(guesses)
    assert {len(word) for word in guesses} == {5}
    assert "lamp" in ask("words")["words"]


@pytest.mark.parametrize(
    ("secret", "guess", "options", "bulls", "cows"),
    [
        ("año", "ano", {"language": "es"}, 2, 0),
        ("año", "ano", {}, 3, 0),
        ("ЁЛКА", "клей", {"language": "ru"}, 1, 2),
        ("1122", "red orange 🔴 1", {"mode": "colours"}, 1, 2),
    ],
)
def test_score_reads_in_the_language_and_mode(secret, guess, options, bulls, cows):
    assert ask("score", secret=secret, guess=guess, **options) == {"bulls": bulls, "cows": cows}


@pytest.mark.parametrize(
    ("secret", "options"),
    [
        ("niño", {"mode": "words", "language": "es"}),
        ("яйцо", {"mode": "words", "language": "ru"}),
        ("6616", {"mode": "colours"}),
        ("87781", {"mode": "colours", "length": 5}),
    ],
)
def test_guess_plays_in_the_language_and_mode(secret, options):
    history = []
    while (guess := ask("guess", history=history, **options)["guess"]) != secret:
        history.append([guess, *score(secret, guess)])
        assert len(history) < 9


def test_words_are_listed_as_they_are_scored():
    assert {"niño", "cafe"} < set(ask("words", language="es")["words"])
    assert "gross" in ask("words", language="de", length=5, list="guesses")["words"]


def test_play_answers_with_a_move_that_is_legal_after_the_history():
    played = ask("play", position=START, moves=["o1-m7"], level="master", ms=20)
    assert played["move"] in ask("moves", position=START, moves=["o1-m7"])["moves"]
    assert played["nodes"] > 0
    assert played["depth"] > 0


@pytest.mark.parametrize(
    ("do", "fields", "why"),
    [
        ("dance", {}, "'score', 'guess', 'moves', 'play'"),
        ("score", {"secret": "cats"}, "guess: Field required"),
        ("score", {"secret": "cats", "guess": "crane"}, "Wrong length"),
        ("score", {"secret": 123, "guess": "123"}, "secret: Input should be a valid string"),
        ("guess", {"length": 13}, "length"),
        ("guess", {"history": [["0123", 3, 3]]}, "more bulls and cows"),
        ("guess", {"history": [["lamp", 0, 0]]}, "not letters"),
        ("guess", {"history": [["0123", 3, 1]]}, "No secret fits"),
        ("guess", {"history": [["0123", 4, 0]]}, "has been found"),
        ("guess", {"strategy": "replacement"}, "four letters"),
        ("guess", {"strategy": "psychic"}, "'best', 'replacement' or 'permutation'"),
        ("guess", {"language": "it"}, "language: Input should be 'en', 'es'"),
        ("guess", {"mode": "colours", "length": 6}, "4 or 5 pegs"),
        ("guess", {"mode": "colours", "history": [["1237", 0, 0]]}, "colours are"),
        ("guess", {"mode": "words", "language": "ru", "history": [["lamp", 0, 0]]}, "Russian"),
        ("guess", {"mode": "words", "language": "de", "strategy": "replacement"}, "in English"),
        ("score", {"mode": "colours", "secret": "0123", "guess": "1234"}, "colours are"),
        ("score", {"mode": "words", "secret": "1234", "guess": "1234"}, "not digits"),
        ("score", {"secret": "мама", "guess": "рама"}, "A to Z"),
        ("words", {"language": "it"}, "language: Input should be 'en'"),
        ("words", {"list": "slurs"}, "'secrets' or 'guesses'"),
        ("words", {"length": 3}, "4 to 6 letters"),
        ("words", {"length": 13, "list": "guesses"}, "length"),
        ("moves", {"position": "nonsense"}, "A position is"),
        ("play", {"position": START, "moves": ["o1-a1"]}, "already a marble"),
        ("play", {"position": START, "level": "god"}, "level"),
        ("play", {"position": write_position(Position.start(3)), "level": "classic"}, "two"),
    ],
)
def test_a_bad_request_is_told_why(do, fields, why):
    assert why in ask(do, **fields)["error"]


@pytest.mark.parametrize("line", ["{", "[]", "null", b"\xff\xfe", "[" * 5000])
def test_what_is_no_request_at_all_gets_an_error(line):
    assert list(json.loads(answer(line))) == ["error"]


def test_a_won_game_has_no_moves():
    won = write_position(position_of(f"{NINE_IN} d4", MIDFIELD))
    nearly = write_position(position_of(f"{NINE_IN} e8", MIDFIELD))
    assert ask("moves", position=won) == {"moves": []}
    assert ask("moves", position=nearly, moves=["e8-d4"]) == {"moves": []}
    assert ask("moves", position=nearly, moves=["e8-e7"])["moves"]


def test_a_stalled_game_has_no_moves():
    shuffling = ["n1-m5", "d1-e5", *["m5-n1", "e5-d1", "n1-m5", "d1-e5"] * 10]
    assert ask("moves", position=START, moves=shuffling[:-1])["moves"]
    assert ask("moves", position=START, moves=shuffling) == {"moves": []}


def test_a_player_who_must_pass_has_no_moves_unless_the_history_led_there():
    rows = "./../.../..../............./............/.........../........../{}/........../"
    rows += ".........../...555555.../....33333..../1111/111/11/1"
    walled = rows.format("333335555")
    assert ask("moves", position=f"{walled} 1") == {"moves": []}
    after_the_pass = ask("moves", position=f"{walled} 5", moves=["i9-h10"])["moves"]
    assert "i1-h1" in after_the_pass


def test_a_byte_order_mark_and_blank_lines_are_passed_over():
    lines = [BOM_UTF8 + SCORE, b"", b" \t", BOM_UTF8, BOM_UTF8 + SCORE, SCORE]
    assert list(answers(BytesIO(b"\r\n".join(lines)))) == [SCORED] * 3


@pytest.mark.parametrize("excess", [1, 2, MAX_LINE_BYTES + 1, 3 * MAX_LINE_BYTES])
def test_a_line_over_the_limit_gets_one_error_and_the_next_is_answered(excess):
    longest = SCORE.rjust(MAX_LINE_BYTES - 1) + b"\n"
    first, error, last = answers(BytesIO(longest + b" " * excess + longest + SCORE))
    assert first == last == SCORED
    assert "1,000,000 bytes" in json.loads(error)["error"]


def test_a_long_line_is_never_held_whole():
    stream = BytesIO(b"x" * 50_000_000)
    tracemalloc.start()
    (error,) = answers(stream)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "1 MB" in error
    assert peak < 3 * MAX_LINE_BYTES


def test_puzzles_are_numbered_from_one_and_only_a_leap_has_a_gain():
    served = [ask("puzzle", number=number) for number in puzzles.numbers()]
    fields = {"position", "kind", "moves", "difficulty", "solution"}
    assert {(each["kind"], *sorted(each.keys() ^ fields)) for each in served} == {
        ("leap", "gain"),
        ("finish",),
    }
    assert served[0]["solution"][0] in ask("moves", position=served[0]["position"])["moves"]
    for number in (0, -1, len(served) + 1):
        assert f"from 1 to {len(served)}" in ask("puzzle", number=number)["error"]


@pytest.mark.parametrize(
    "character", ["\u0301\u0316", "\ufdfa"], ids=["combining marks", "expands 18-fold"]
)
def test_long_text_is_refused_for_its_length_in_every_field(character):
    text = character * 2000
    for reply in (
        ask("score", secret=text, guess="1234"),
        ask("score", secret="1234", guess=text),
        ask("guess", history=[[text, 0, 0]]),
        ask("moves", position=text),
        ask("play", position=START, moves=[text]),
    ):
        assert "at most 1000 characters" in reply["error"]
