"""Controls for choosing a time zone, and autocomplete suggestions for zones and times."""

from collections.abc import Sequence
from datetime import datetime

from discord import app_commands

from bot.core import zones
from bot.core.i18n import _
from bot.core.places import Place
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Field, Form, Item

AUTOMATIC = "auto"
_SEPARATOR = " · "


class ChangeZone(Action, tag="zone"):
    """Opens the time zone form, and receives it."""

    is_server: bool
    keeps_card: bool = False
    """Whether to answer in a new message, because the button is not on a settings panel."""


class PickZone(Action, tag="pick-zone"):
    """Chooses one of the zones that an ambiguous name could mean."""

    is_server: bool
    zone: str


def zone_line(name: str | None, default: str, now: datetime, *, is_server: bool) -> Item:
    if name:
        default = _("{zone}, where it is {time}", zone=f"`{name}`", time=_time_in(name, now))
    text = cards.text(f"**{_('Time zone')}**", default)
    return cards.with_button(text, ChangeZone(is_server).button(_("Change")))


def zone_form(action: ChangeZone) -> Form:
    label = _("A city, country or UTC offset")
    return Form(action, _("Time zone"), [Field(label, f"Tokyo, UTC+2, {AUTOMATIC}")])


def which_zone(places: Sequence[Place], now: datetime, *, is_server: bool) -> Card:
    buttons = [PickZone(is_server, each.zone).button(place_label(each, now)) for each in places]
    question = cards.text(_("That name fits more than one time zone. Which one?"))
    return Card([cards.panel(cards.GOLD, question, *cards.rows(buttons))])


def place_label(place: Place, now: datetime) -> str:
    return _SEPARATOR.join([place.name or place.zone, _time_in(place.zone, now)])


def suggestion(label: str, value: str) -> app_commands.Choice[str]:
    """Make a suggestion whose name ends with its value, since a client may submit either."""
    return app_commands.Choice(name=f"{label}{_SEPARATOR}{value}", value=value)


def suggested_value(typed: str) -> str:
    """Extract the value from a suggestion's name. Return any other text unchanged."""
    return typed.rpartition(_SEPARATOR)[2].strip()


def _time_in(name: str, now: datetime) -> str:
    return f"{now.astimezone(zones.zone(name)):%H:%M}"
