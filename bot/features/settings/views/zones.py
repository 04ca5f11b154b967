"""Showing a time zone, asking for one, and offering those that a name could mean."""

from collections.abc import Sequence
from datetime import datetime

from bot.core import zones
from bot.core.i18n import _
from bot.core.places import Place
from bot.features.settings.actions import ChangeZone, PickZone
from bot.features.settings.views.controls import AUTOMATIC
from bot.ui import cards
from bot.ui.cards import Card, Form, Item

_SEPARATOR = " · "


def zone_line(name: str | None, otherwise: str, now: datetime, *, is_servers: bool) -> Item:
    if name:
        otherwise = _("{zone}, where it is {time}", zone=f"`{name}`", time=_time_in(name, now))
    words = cards.text(f"**{_('Time zone')}**", otherwise)
    return cards.beside(words, ChangeZone(is_servers).button(_("Change")))


def zone_form(is_servers: bool) -> Form:
    action = ChangeZone(is_servers, is_typed=True)
    label = _("A city, country or UTC offset")
    return Form(action, _("Time zone"), label, f"Tokyo, UTC+2, {AUTOMATIC}")


def which_zone(places: Sequence[Place], now: datetime, *, is_servers: bool) -> Card:
    buttons = [
        PickZone(is_servers, place.zone).button(
            _SEPARATOR.join([place.name or place.zone, _time_in(place.zone, now)])
        )
        for place in places
    ]
    question = cards.text(_("That name fits more than one time zone. Which one?"))
    return Card([cards.panel(cards.GOLD, question, *cards.rows(buttons))])


def suggestion(place: Place, now: datetime) -> str:
    """A suggestion's name. It ends with its value, since a client may submit the name instead."""
    return _SEPARATOR.join(filter(None, [place.name, _time_in(place.zone, now), place.zone]))


def suggestion_to_clear() -> str:
    return _SEPARATOR.join([_("Clear the time zone"), AUTOMATIC])


def value_of(typed: str) -> str:
    """The value of a suggestion, from its name. Anything else is itself."""
    return typed.rpartition(_SEPARATOR)[2].strip()


def _time_in(name: str, now: datetime) -> str:
    return f"{now.astimezone(zones.zone(name)):%H:%M}"
