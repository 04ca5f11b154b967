import json

import pytest

from engine.bulls.codes import score
from engine.checkers.notation import write_position
from engine.checkers.rules import Position
from engine.protocol import answer

START = write_position(Position.start())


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
        ("guess", {"length": 9}, "length"),
        ("guess", {"history": [["0123", 3, 3]]}, "more bulls and cows"),
        ("guess", {"history": [["lamp", 0, 0]]}, "not letters"),
        ("guess", {"history": [["0123", 3, 1]]}, "No secret fits"),
        ("guess", {"history": [["0123", 4, 0]]}, "has been found"),
        ("guess", {"strategy": "replacement"}, "four letters"),
        ("guess", {"strategy": "psychic"}, "'best', 'replacement' or 'permutation'"),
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
