"""What the server's panel and a person's have in common."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from discord import SelectOption

from bot.core import zones
from bot.core.i18n import _, languages, own_name, translated
from bot.features.settings.actions import ChangeZone
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Form, Item
from engine.errors import N_

AUTOMATIC = "auto"
LANGUAGE_CHOICES = {AUTOMATIC: N_("automatic")} | {each: own_name(each) for each in languages()}


def menu(action: Action, labels: Mapping[Any, str], chosen: object) -> Item:
    options = [
        SelectOption(label=label[0].upper() + label[1:], value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    return cards.menu(action, options)


def language_menu(action: Action, chosen: str | None) -> Item:
    return menu(action, translated(LANGUAGE_CHOICES), chosen or AUTOMATIC)


def zone_line(name: str | None, otherwise: str, now: datetime, *, is_servers: bool) -> Item:
    if name:
        time = f"{now.astimezone(zones.zone(name)):%H:%M}"
        otherwise = _("{zone}, where it is {time}", zone=f"`{name}`", time=time)
    words = cards.text(f"**{_('Time zone')}**", otherwise)
    return cards.beside(words, ChangeZone(is_servers).button(_("Change")))


def zone_form(is_servers: bool) -> Form:
    action = ChangeZone(is_servers, is_typed=True)
    return Form(action, _("Time zone"), _("A city, or an offset from UTC"), "Tokyo, UTC+2")
