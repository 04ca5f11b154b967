"""`/settings` for a server, and `/preferences` for a person."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.core.i18n import _, language_of, use_language
from bot.core.places import Place, read_place, suggest_places
from bot.features.settings import views
from bot.features.settings.service import POST_SETTINGS, SettingsService, Setup
from bot.features.settings.views import LANGUAGE_CHOICES
from bot.ui import zones
from bot.ui.actions import OpenSettings, SetUpChannel
from bot.ui.cards import Card
from bot.ui.client import Interaction
from bot.ui.context import Cog
from bot.ui.feature import DAILY_PAGE, GAMES_PAGE, Setting
from bot.ui.receiving.inputs import MAX_SUGGESTIONS, FreeText, choices, form_text, menu_values
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import ChannelReply, InteractionReply, PersonReply
from bot.ui.zones import AUTOMATIC
from engine.errors import N_, Refusal

_ZONE = N_("A city, a country, an offset such as UTC+2, or auto to clear it")
_LANGUAGE = N_("The language to use instead of your Discord language")


@dataclass
class SettingsCog(Cog):
    servers: SettingsService
    menus: Sequence[Setting]

    @command("Where and how this server plays", name="settings", private=True)
    @app_commands.describe(
        daily_channel=N_("Where to post each day's puzzles and results"),
        daily_hour=N_("The hour of that post, from 0 to 23"),
        typing_channel=N_("A channel where people can guess by typing an ordinary message"),
        timezone=_ZONE,
        language=_LANGUAGE,
    )
    @app_commands.choices(language=choices(LANGUAGE_CHOICES))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def configure(
        self,
        reply: InteractionReply,
        daily_channel: discord.TextChannel | None = None,
        daily_hour: app_commands.Range[int, 0, 23] | None = None,
        timezone: FreeText | None = None,
        language: str | None = None,
        typing_channel: discord.TextChannel | None = None,
    ) -> None:
        changes = _given(
            daily_channel=daily_channel.id if daily_channel else None,
            daily_hour=daily_hour,
            typing_channel=typing_channel.id if typing_channel else None,
            timezone=timezone,
            language=language,
        )
        await reply.send(await self._change_server(reply, changes), private=True)

    @command(
        "Your time zone, language, reminder and checkers board", name="preferences", private=True
    )
    @app_commands.describe(
        timezone=_ZONE,
        language=_LANGUAGE,
        reminder=N_("Whether to DM you before your streak ends"),
        board=N_("How the checkers board is drawn"),
        shortcuts=N_("Whether to show one-tap buttons for the longest checkers moves"),
    )
    @app_commands.choices(language=choices(LANGUAGE_CHOICES), board=choices(views.BOARDS))
    async def choose(
        self,
        reply: InteractionReply,
        timezone: FreeText | None = None,
        language: str | None = None,
        reminder: bool | None = None,
        board: str | None = None,
        shortcuts: bool | None = None,
    ) -> None:
        changes = _given(
            timezone=timezone,
            language=language,
            reminder=reminder,
            board=board,
            shortcuts=shortcuts,
        )
        await reply.send(await self._change_own(reply, changes), private=reply.request.is_public)

    @configure.autocomplete("timezone")
    @choose.autocomplete("timezone")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        now, typed = self.context.clock.now(), zones.suggested_value(typed)
        with use_language(InteractionReply(interaction).language):
            places = await asyncio.to_thread(suggest_places, typed, now)
            labels = {zones.place_label(place, now): place.zone for place in places}
            if AUTOMATIC.startswith(typed.casefold()):
                labels = {_("Clear the time zone"): AUTOMATIC} | labels
        offered = [zones.suggestion(label, value) for label, value in labels.items()]
        return offered[:MAX_SUGGESTIONS]

    @handles(SetUpChannel)
    async def on_set_up(self, reply: InteractionReply, _action: SetUpChannel) -> None:
        await self._change_server(reply, {"daily_channel": reply.request.channel_id})
        setup = await self.servers.post_now(reply.request)
        await reply.send(self._server_panel(setup, DAILY_PAGE), private=True)

    @handles(OpenSettings)
    async def on_page(self, reply: InteractionReply, action: OpenSettings) -> None:
        setup = await self.servers.get(reply.request)
        await reply.privately(self._server_panel(setup, action.page))

    @handles(views.ChangeSetting)
    async def on_setting(self, reply: InteractionReply, action: views.ChangeSetting) -> None:
        values = menu_values(reply)
        value: object = values if action.name == "channels" else next(iter(values), None)
        for menu in self.menus:
            if menu.name == action.name:
                value = {str(choice): choice for choice in menu.choices()}[values[0]]
        await reply.edit(await self._change_server(reply, {action.name: value}))

    @handles(views.ChangePreference)
    async def on_preference(self, reply: InteractionReply, action: views.ChangePreference) -> None:
        await reply.edit(await self._change_own(reply, {action.name: menu_values(reply)[0]}))

    @handles(zones.ChangeZone)
    async def on_zone(self, reply: InteractionReply, action: zones.ChangeZone) -> None:
        if not reply.is_submission:
            await reply.ask(zones.zone_form(action))
        elif action.keeps_card:
            panel = await self._change_own(reply, {"timezone": form_text(reply)})
            await reply.send(panel, private=reply.request.is_public)
        else:
            await self.on_pick(reply, zones.PickZone(action.is_server, form_text(reply)))

    @handles(zones.PickZone)
    async def on_pick(self, reply: InteractionReply, action: zones.PickZone) -> None:
        change = self._change_server if action.is_server else self._change_own
        await reply.edit(await change(reply, {"timezone": action.zone}))

    async def _change_server(self, reply: InteractionReply, changes: dict[str, Any]) -> Card:
        setup = await self.servers.get(reply.request)
        if changes.get("typing_channel") and not self.context.client.intents.message_content:
            raise Refusal(
                "The bot's owner hasn't turned on `typed_guesses`. You can still mention me with a "
                "guess in any channel."
            )
        for channel in filter(None, map(changes.get, ("daily_channel", "typing_channel"))):
            if not self._may_post(setup.post.guild_id, int(channel)):
                raise Refusal(
                    "I can't post in {channel}. Let me view it and send messages there, "
                    "or pick another.",
                    channel=f"<#{channel}>",
                )
        values, places = await self._parse_changes(changes)
        if values:
            setup = await self.servers.change(reply.request, values)
        with use_language(reply.language):  # which may just have changed
            if len(places) > 1:
                return zones.which_zone(places, self.context.clock.now(), is_server=True)
            return self._server_panel(setup, self._page_of(changes))

    async def _change_own(self, reply: PersonReply, changes: dict[str, Any]) -> Card:
        if changes and isinstance(reply, InteractionReply):  # a DM has no locale, so store it
            changes["discord_language"] = language_of(reply.interaction.locale.value)
        values, places = await self._parse_changes(changes)
        theirs = await self.preferences.change(reply.request.user_id, values)
        with use_language(reply.language):  # which may just have changed
            if len(places) > 1:
                return zones.which_zone(places, self.context.clock.now(), is_server=False)
            return views.preferences_panel(theirs, self.context.clock.now())

    async def _parse_changes(self, changes: dict[str, Any]) -> tuple[dict[str, Any], list[Place]]:
        """Return the values to store, and a typed zone's meanings. Leave out an ambiguous zone."""
        values = {name: None if value == AUTOMATIC else value for name, value in changes.items()}
        if "timezone" not in values:
            return values, []
        del values["timezone"]
        typed = zones.suggested_value(changes["timezone"])
        if typed.casefold() in (AUTOMATIC, _(LANGUAGE_CHOICES[AUTOMATIC])):
            return values | {"timezone": None}, []
        places = await asyncio.to_thread(read_place, typed, self.context.clock.now())
        return values | ({"timezone": places[0].zone} if len(places) == 1 else {}), places

    def _server_panel(self, setup: Setup, page: str) -> Card:
        may_post = self._may_post(setup.post.guild_id, setup.settings.daily_channel or 0)
        return views.server_panel(
            setup,
            self.menus,
            page,
            self.context.clock.now(),
            may_post=may_post,
            reads_messages=self.context.client.intents.message_content,
        )

    def _may_post(self, guild_id: int, channel_id: int) -> bool:
        return ChannelReply(self.context.client, guild_id, channel_id).may_post

    def _page_of(self, changes: dict[str, Any]) -> str:
        if changes.keys() & POST_SETTINGS:
            return DAILY_PAGE
        return next((menu.page for menu in self.menus if menu.name in changes), GAMES_PAGE)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
