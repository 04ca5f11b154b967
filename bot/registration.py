"""Uploads the slash commands to Discord, when they differ from those that it has."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import commands
from discord.http import Route

from bot.connecting import diagnosed
from bot.core.i18n import ENGLISH, _, language_of, use_language
from bot.errors import RetryLater, StartupError, Unreachable
from bot.ui.client import Client
from bot.ui.sending.payloads import command_ids

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        is_in_a_menu = isinstance(context.data, app_commands.ContextMenu)  # and never quoted
        if language == ENGLISH or not (is_in_a_menu or context.location in _TRANSLATED):
            return None
        with use_language(language):
            translated = _(string.message)
        return None if translated == string.message else translated


log = logging.getLogger(__name__)

_ENTRY_POINT = 4
"""The type of an Activity's command. Discord rejects an upload without it, as `tree.sync` sends."""
_START_WAIT_SECONDS = 5
_ATTEMPT_SECONDS = 90
"""Discord allows two uploads a minute, and discord.py sleeps until the next is allowed."""
_RETRY_SECONDS = 60
_COMPARED_FIELDS = (
    "type",
    "name",
    "name_localizations",
    "description",
    "description_localizations",
    "options",
    "default_member_permissions",
    "contexts",
    "integration_types",
    "nsfw",
)


class CommandRegistration(commands.Cog):
    """Load this after every cog that has commands."""

    def __init__(self, bot: Client) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        """Start registering, and wait briefly, so that a refusal can stop the start."""
        self._task = asyncio.create_task(self._register_with_retries(await self._payload()))
        await asyncio.wait([self._task], timeout=_START_WAIT_SECONDS)
        if self._task.done():
            self._task.result()
        else:
            log.info("Discord is slow to update the commands. Starting meanwhile.")
            self._task.add_done_callback(_log_failure)

    async def cog_unload(self) -> None:
        self._task.cancel()

    async def _payload(self) -> list[Any]:
        application, tree = self._bot.application, self._bot.tree
        assert application is not None
        if application.guild_integration_config:  # follow the choice made in the Portal
            tree.allowed_installs.user = application.user_integration_config is not None
        return [
            await command.get_translated_payload(tree, Translator())
            for command in tree.get_commands()
        ]

    async def _register_with_retries(self, payload: list[Any]) -> None:
        while True:
            try:
                with diagnosed():
                    async with asyncio.timeout(_ATTEMPT_SECONDS):
                        return await self._register(payload)
            except Unreachable as error:
                seconds = max(_RETRY_SECONDS, error.seconds if isinstance(error, RetryLater) else 0)
                log.warning("%s Updating the commands in %.0f s.", error, seconds)
            await asyncio.sleep(seconds)

    async def _register(self, payload: list[Any]) -> None:
        http, application_id = self._bot.http, self._bot.application_id
        assert application_id is not None
        # discord.py's `get_global_commands` cannot ask for the translations.
        route = Route("GET", "/applications/{id}/commands", id=application_id)
        current = await http.request(route, params={"with_localizations": "true"})
        self._bot.command_ids = command_ids(current)
        payload = payload + [command for command in current if command["type"] == _ENTRY_POINT]
        if _comparable(payload) != _comparable(current):
            uploaded = await http.bulk_upsert_global_commands(application_id, payload)
            self._bot.command_ids = command_ids(uploaded)
            log.info("Uploaded the commands.")


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        is_expected = isinstance(error, StartupError)
        log.error("The commands were not updated. %s", error, exc_info=not is_expected and error)


def _comparable(payload: Iterable[Mapping[str, Any]]) -> list[Any]:
    """Normalise commands, so that those sent equal those that Discord returns."""
    return [
        _without_defaults({field: command.get(field) for field in _COMPARED_FIELDS})
        for command in sorted(payload, key=lambda command: (command["type"], command["name"]))
    ]


def _without_defaults(value: object) -> object:
    """Drop the empty fields, which Discord omits, and make numbers text, as it does permissions."""
    if isinstance(value, dict):
        return {
            key: _without_defaults(field)
            for key, field in value.items()
            if field is not False and field not in (None, "", [], {})
        }
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    return str(value)
