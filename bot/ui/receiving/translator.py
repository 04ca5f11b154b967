"""Gives Discord each language's command descriptions and choices. Typed names stay in English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.core.i18n import ENGLISH, _, language_of, speaking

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
        with speaking(language):
            translated = _(string.message)
        return None if translated == string.message else translated
