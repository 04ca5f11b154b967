"""The shipped translations, and who gets which."""

import re
from random import Random

import pytest

from bot.core import i18n
from harness.messages import buttons, plain, text
from tests.monkey import Monkey
from tests.world import HOUR
from tools import catalogue

SHIPPED = {"es": "es-419", "pt": "pt-BR", "fr": "fr", "de": "de", "ru": "ru"}
KEPT = re.compile(r"\{\w+\}|`/[a-z]+|`(?:opponent|open|players|secret|jumps)`|\*\*|\n")


def forms(message):
    return [message.string] if isinstance(message.id, str) else message.string


def messages(language):
    return [message for message in catalogue.read(i18n.LOCALES / f"{language}.po") if message.id]


@pytest.mark.parametrize("language", i18n.languages()[1:])
def test_a_translation_keeps_placeholders_commands_and_markup(language):
    for message in messages(language):
        english = message.id if isinstance(message.id, str) else message.id[1]
        for form in filter(None, forms(message)):
            assert sorted(KEPT.findall(form)) == sorted(KEPT.findall(english)), form


@pytest.mark.parametrize("language", SHIPPED)
def test_a_shipped_language_has_every_sentence(language):
    done = {message.id for message in messages(language) if all(forms(message))}
    assert {message.id for message in catalogue.read(catalogue.TEMPLATE) if message.id} == done


def too_long(body):
    """The labels and titles that Discord would refuse."""
    if isinstance(body, list):
        return [label for each in body for label in too_long(each)]
    if not isinstance(body, dict):
        return []
    limits = {"title": 45, "label": {2: 80, 18: 45}.get(body.get("type"), 100), "placeholder": 100}
    own = [body[key] for key, most in limits.items() if len(body.get(key) or "") > most]
    localised = [body.get(f"{key}_localizations") or {} for key in ("name", "description")]
    own += [words for each in localised for words in each.values() if len(words) > 100]
    return own + too_long(list(body.values()))


@pytest.mark.parametrize("locale", SHIPPED.values())
async def test_every_form_and_much_else_fits_discords_limits(locales, world, locale, caplog):
    locales[None] = locale
    for mode, repeats in (("digits", False), ("digits", True), ("words", False), ("words", True)):
        person = world.env.create_user(f"{mode}{repeats}")
        card = (await person.slash("bulls new", mode=mode, repeats=repeats, length=6)).response
        assert (await person.click(card, label=buttons(card)[0])).modal
    for mode in ("digits", "words", "colours"):
        assert (await world.alice.slash(world.channel, "bulls host", mode=mode)).modal
    monkey = Monkey(world, Random(locale))
    for _ in range(60):
        await monkey.step()
    assert too_long([call.json for call in world.env.http_requests]) == []
    assert "Discord did not take" not in caplog.text


async def test_a_card_keeps_its_starters_language_and_a_refusal_follows_its_reader(locales, world):
    locales |= {world.alice.id: "es-ES", world.bob.id: "ru"}
    assert "Mi secreto: una palabra de 4" in text(
        await world.slash(world.alice, "guess", guess="niño")
    )
    assert "от A до Z" in text(await world.slash(world.bob, "guess", guess="луна"))
    await world.restart()
    assert "Toros y vacas" in text(await world.slash(world.bob, "bulls show"))

    await world.slash(world.bob, "checkers play", clock=60)
    await world.env.advance_time(HOUR - 60)
    assert "напоминаю" in world.public()[-1].content


async def test_settings_override_discord_and_preferences_override_both(locales, world):
    locales[None] = "de"
    assert "Paramètres" in text(await world.slash(world.manager, "settings", language="fr"))
    assert "Suas preferências" in text(await world.slash(world.alice, "preferences", language="pt"))
    await world.restart()
    assert "Tes parties" in text(await world.slash(world.bob, "games"))
    assert "Suas partidas" in text(await world.slash(world.alice, "games"))
    assert "un mot de 4 lettres différentes." in text(
        await world.slash(world.alice, "bulls new", mode="words")
    )

    await world.confirm(world.alice, "privacy forget", label="Confirmar")
    assert "Tes parties" in text(await world.slash(world.alice, "games"))
    assert "Einstellungen" in text(await world.slash(world.manager, "settings", language="auto"))


async def test_a_dm_is_answered_in_the_language_of_its_greeting_or_of_the_last_command(
    locales, world
):
    for greeting, answer in (
        ("¡Holaaa!", "¡Hola!"),
        ("Привет", "Привет!"),
        ("hey there", "Hello!"),
    ):
        assert text(await world.dm(greeting)).startswith(answer)
    assert "Your secret is PISTA" in plain(await world.dm("pista"))

    locales[world.dana.id] = "es-419"
    await world.slash(world.dana, "solve")
    assert "+2 -1" in text(await world.dm("2 toros 1 vaca"))
    assert "¿Dejo de adivinar" in text(await world.dm("Me rindo"))
