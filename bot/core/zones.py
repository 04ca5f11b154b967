"""Time zones: reading them as people type them, and the days that they make."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.core.i18n import ENGLISH, current_language
from engine.errors import Refusal

ONE_DAY = timedelta(days=1)
LAST_ZONE = timezone(timedelta(hours=-12))
"""When a day has ended here, it has ended everywhere."""
FIRST_ZONE = timezone(timedelta(hours=14))
"""Until a day has begun here, it has begun nowhere."""

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?")
_ABBREVIATIONS = {
    "UTC": "utc gmt",
    "America/New_York": "est edt et eastern nyc",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific la california",
    "America/Sao_Paulo": "brt brasilia",
    "Europe/London": "bst uk",
    "Europe/Paris": "cet cest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist delhi mumbai",
    "Asia/Shanghai": "beijing china",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
"""Whoever types EST means New York's clocks, in summer too."""


def zone(name: str | None) -> tzinfo:
    """The zone for a name that `read_zone` gave, or UTC for none."""
    if name and name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name) if name else UTC


def read_zone(typed: str) -> str:
    """Read an IANA name, a city, a country with one zone, or an offset such as `UTC+2`."""
    compact = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if offset := _OFFSET.fullmatch(re.sub("[\u2010-\u2015\u2212]", "-", compact)):
        sign, hours, minutes = offset.groups("00")
        if int(hours + minutes) <= (1400 if sign == "+" else 1200):
            return f"UTC{sign}{hours:0>2}:{minutes}"
    elif name := _names(current_language()).get(_key(typed)):
        return name
    raise Refusal(
        "I don't know that time zone. Try a large city near you, such as `Tokyo`, or an offset, "
        "such as `UTC+2`."
    )


def suggest_zones(typed: str) -> list[str]:
    """The zones with a name or a city that starts so."""
    start, names = _key(typed), _names(current_language())
    keys = sorted((key for key in names if key.startswith(start)), key=len)
    return list(dict.fromkeys(names[key] for key in keys)) if start else list(_ABBREVIATIONS)


def date_in(where: tzinfo, now: datetime) -> date:
    return now.astimezone(where).date()


def moment_in(where: tzinfo, day: date, hour: int = 0) -> datetime:
    """The moment at which an hour of a day begins in a zone.

    An hour that the clocks skip comes just after the gap. One that they repeat is its first.
    """
    return datetime.combine(day, time(hour), where).astimezone(UTC)


@cache
def _names(language: str) -> dict[str, str]:
    known = sorted(available_timezones() - {"localtime", "Factory"})
    names = {name.rpartition("/")[2]: name for name in known if not name.startswith("Etc/")}
    for locale in map(Locale.parse, {ENGLISH, language}):
        for country, its_zones in get_global("territory_zones").items():
            if len(its_zones) == 1 and country in locale.territories:
                names.setdefault(locale.territories[country], its_zones[0])
        names |= {its["city"]: name for name, its in locale.time_zones.items() if "city" in its}
    names |= {name: name for name in known}
    names |= {short: name for name, shorts in _ABBREVIATIONS.items() for short in shorts.split()}
    return {_key(typed): name for typed, name in names.items() if name in known}


def _key(typed: str) -> str:
    return re.sub(r"[^\w+]|_", "", unicodedata.normalize("NFKD", typed).casefold())
