"""The words that people know are taken, and a refusal says why."""

import re

import pytest

from bot.core.i18n import LOCALES, _, use_language
from engine.bulls.codes import has_repeats
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill
from engine.bulls.words import common_words, is_everyday
from harness.messages import plain, text
from tests import wording
from tests.world import answer
from tools.catalogue import read

DISCORD = {"en": "en-US", "es": "es-419", "pt": "pt-BR", "fr": "fr", "de": "de", "ru": "ru"}


async def start(world, language, secret):
    await world.slash(world.alice, "bulls new", language=language, length=len(secret))
    world.rig(secret)


async def guess(world, typed):
    return plain(await world.slash(world.alice, "guess", guess=typed))


@pytest.mark.parametrize(
    ("language", "secret", "words"),
    [
        ("de", "haus", "auch hier über"),
        ("de", "blume", "nicht immer dafür donau"),
        ("es", "libro", "sushi kayak tifón japón kenia"),
        ("en", "crane", "morph shorn texas"),
        ("pt", "livro", "vodka bahia"),
        ("fr", "plage", "promu grèce"),
        ("ru", "книга", "чипсы крыму"),
    ],
)
async def test_a_common_word_is_a_guess_and_is_shown_with_its_accents(
    world, language, secret, words
):
    await start(world, language, secret)
    for word in words.split():
        assert f"{word.upper()} +" in await guess(world, Language(language).fold(word))
    assert len(world.moves()) == len(words.split())


async def test_an_umlaut_may_be_typed_as_two_letters(world):
    await start(world, "de", "schön")
    assert wording.WRONG_LENGTH in await guess(world, "steuer")
    assert "HÜGEL +0 -1" in await guess(world, "huegel")
    assert "FEUER +0 -0" in await guess(world, "feuer")
    assert "alice found SCHÖN" in await guess(world, "schoen")


async def test_a_refusal_names_the_language_of_the_game(locales, world):
    await start(world, "en", "lamp")
    locales[world.alice.id] = "es-ES"
    assert "Las palabras de esta partida son en inglés" in await guess(world, "gato")


@pytest.mark.parametrize("language", Language)
async def test_each_language_is_named_as_itself(world, language):
    await start(world, language.value, language.alphabet[:4])
    assert f"words are {language.name.title()}," in await guess(world, language.alphabet[1] * 4)


@pytest.mark.parametrize("server", [None, "fr", "ru"])
@pytest.mark.parametrize("language", DISCORD)
async def test_the_guesses_that_help_suggests_are_taken(locales, world, language, server):
    locales[None] = DISCORD[language]
    if server:
        await world.slash(world.manager, "settings", language=server)
    await world.slash(world.alice, "preferences", language=language)
    page = await world.alice.click(await world.slash(world.alice, "help"), custom_id="help:bulls")
    examples = re.findall(r"`/guess (\w+)`", text(page.response))
    digits, word = examples
    assert digits.isdigit()
    assert not word.isdigit()
    for example in examples:
        channel = world.guild.create_text_channel(example)
        await world.alice.slash(channel, "guess", guess=example)
        assert world.moves() == [example.lower()]


@pytest.mark.parametrize("language", DISCORD)
async def test_every_word_given_as_an_example_starts_a_game_in_its_language(
    locales, world, language
):
    locales[None] = DISCORD[language]
    sentences = [each.id for each in read(LOCALES / "bullhop.pot") if "lamp" in each.id]
    assert len(sentences) >= 4
    for number, sentence in enumerate(sentences):
        with use_language(language):
            [word] = re.findall(r"(?:`|`/guess )([^\W\d]+)`|(\w+)$", _(sentence))
        channel = world.guild.create_text_channel(f"game-{number}")
        await world.alice.slash(channel, "guess", guess="".join(word))
        [(settings,)] = world.sql("SELECT settings FROM games WHERE channel_id = ?", channel.id)
        assert f'"language":"{language}"' in settings


@pytest.mark.parametrize(
    ("secret", "cause"),
    [("texas", "too unusual for a secret"), ("snatch", "won't have"), ("rapist", "won't have")],
)
async def test_not_every_guess_can_be_hosted(world, secret, cause):
    form = await world.alice.slash(world.channel, "bulls host", mode="words")
    assert cause in text(answer(await world.alice.submit_modal(form, {"text": secret})))


async def duel_to_the_end(world):
    """Guess wrongly until the bot has won, and give its guesses."""
    wrong = iter(word for word in common_words(4) if has_repeats(word))
    while "wins" not in text(world.newest):
        await guess(world, next(wrong))
    return world.moves()[1::2]


@pytest.mark.parametrize("level", [Skill.HARD, Skill.MASTER])
@pytest.mark.parametrize("secret", ["made", "best", "news"])
async def test_any_common_word_is_a_duels_secret_and_the_bot_finds_it(world, secret, level):
    card = await world.slash(world.alice, "bulls duel", mode="words", level=level)
    assert secret.upper() in text(await world.fill(world.alice, card, "Set my secret", secret))
    guesses = await duel_to_the_end(world)
    assert guesses[-1] == secret
    assert all(map(is_everyday, guesses))


@pytest.mark.parametrize("secret", ["knob", "zebu"])
async def test_a_stored_duel_whose_secret_is_now_refused_plays_on(world, secret):
    card = await world.slash(world.alice, "bulls duel", mode="words", level="hard")
    assert "inoffensive word" in text(await world.fill(world.alice, card, "Set my secret", secret))
    await world.fill(world.alice, card, "Set my secret", "lamp")
    world.sql("UPDATE games SET settings = json_set(settings, '$.secrets.1', ?)", secret)
    await world.restart()
    assert (await duel_to_the_end(world))[-1] == secret
    assert "Bot (hard) wins" in text(world.newest)


@pytest.mark.parametrize(
    ("language", "word", "secret"), [("fr", "PÉDALE", "pétale"), ("en", "SNATCH", "swatch")]
)
async def test_a_word_with_an_ugly_second_meaning_is_a_guess_but_is_not_said(
    world, language, word, secret
):
    solve = await world.slash(world.alice, "solve", secret=secret, language=language)
    assert secret.upper() in text(solve)
    assert word not in text(solve)
    form = await world.alice.slash(world.channel, "bulls host", language=language)
    assert "won't have" in text(answer(await world.alice.submit_modal(form, {"text": word})))
    await start(world, language, "jardin")
    assert f"{word} +" in await guess(world, word)
