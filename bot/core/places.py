"""Reading a time zone as people give it: as a city, a country, an abbreviation or an offset."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from functools import cache
from itertools import chain, islice
from typing import NamedTuple
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from bot.core import cities, zones
from bot.core.cities import City, search_key
from bot.core.i18n import current_language, languages
from engine.errors import Refusal

_OFFSET = re.compile(r"(utc|gmt|msk|мск|)([+-])(\d\d?)(?::?([0-5]\d))?")
_MOSCOW_HOURS = 3
_ABBREVIATIONS = {
    "UTC": "utc gmt",
    "America/New_York": "est edt et eastern nyc",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific la california",
    "America/Mexico_City": "cdmx",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst",
    "Europe/Paris": "cet cest",
    "Europe/Berlin": "mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk мск спб питер",
    "Asia/Yekaterinburg": "екб",
    "Asia/Kolkata": "ist",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
"""Whoever types EST means New York's clocks, in summer too."""
_REGIONS = {
    "America/New_York": "easterntime connecticut delaware florida georgia indiana kentucky maine "
    "maryland massachusetts michigan newhampshire newjersey northcarolina ohio pennsylvania "
    "rhodeisland southcarolina vermont virginia westvirginia",
    "America/Chicago": "centraltime alabama arkansas illinois iowa kansas louisiana minnesota "
    "mississippi missouri nebraska northdakota oklahoma southdakota tennessee texas wisconsin",
    "America/Denver": "mountaintime colorado idaho montana newmexico utah wyoming",
    "America/Phoenix": "arizona",
    "America/Los_Angeles": "pacifictime nevada oregon washington",
    "America/Anchorage": "alaska",
    "Asia/Makassar": "bali",
}
"""By the zone of most of their people. A city or a country of the same name is asked about."""
_INFORMAL_COUNTRY_NAMES = {
    "AE": "uae оаэ",
    "CZ": "czechrepublic republicacheca republiquetcheque",
    "GB": "uk britain greatbritain england scotland wales northernireland inglaterra escocia gales "
    "granbretana grabretanha angleterre ecosse grandebretagne grossbritannien schottland "
    "англия шотландия британия",
    "KR": "korea corea coreia coree корея",
    "NL": "holland holanda hollande голландия",
    "RU": "рф",
    "TR": "turkey",
    "US": "us usa unitedstatesofamerica eeuu eua сша",
}
"""As search keys. Babel has only the formal ones."""
_DWARFED = 10
"""A city is not asked about if one of the same name is this many times its size."""
_MOST_CITIES, _MOST_COUNTRIES = 50, 3
"""Among the suggestions for the start of a name."""


class Place(NamedTuple):
    zone: str
    name: str = ""
    """In the reader's language, where that is known. It is blank for a bare zone."""


def read_place(typed: str, now: datetime) -> list[Place]:
    """What a name can mean, the likeliest first: one place for each way of setting the clocks."""
    if not (places := _one_for_each_clock(_meanings(typed), now)):
        raise Refusal(
            "I don't know that time zone. Try a large city near you, such as `Tokyo`, or an "
            "offset, such as `UTC+2`."
        )
    return places


def suggest_places(typed: str, now: datetime) -> list[Place]:
    """What the text means as it stands, and then the countries, cities and zones that start so."""
    if not (start := search_key(typed)):
        return list(map(Place, _ABBREVIATIONS))
    exact = _one_for_each_clock(_meanings(typed), now)
    countries = (
        _one_for_each_clock(_zones_of(code), now)
        for code in get_global("territory_zones")
        if search_key(_country_name(code)).startswith(start)
    )
    large = map(_city_place, islice(cities.starting_with(start), _MOST_CITIES))
    # A city that matches only by its name in another language comes after the others.
    ranked = sorted(large, key=lambda place: not search_key(place.name).startswith(start))
    found = [*exact, *chain.from_iterable(islice(countries, _MOST_COUNTRIES)), *ranked]
    bare = (Place(name) for name in _every_zone() if search_key(name).startswith(start))
    return list(dict.fromkeys(found or bare))


def _meanings(typed: str) -> list[Place]:
    if offset := _read_offset(typed):
        return [Place(offset)]
    key = search_key(typed)
    if short := [Place(name) for name, keys in _ABBREVIATIONS.items() if key in keys.split()]:
        return short
    places = [_zone_place(name) for name, keys in _REGIONS.items() if key in keys.split()]
    places += _zones_of(_countries()[key]) if key in _countries() else []
    places += _cities_named(key)
    if key in _zone_cities():
        places.append(_zone_place(_zone_cities()[key]))
    return places or _zones_named(key) or _city_in_country(typed)


def _read_offset(typed: str) -> str | None:
    compact = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if not (match := _OFFSET.fullmatch(re.sub("[\u2010-\u2015\u2212]", "-", compact))):
        return None
    base, sign, hours, minutes = match.groups("0")
    offset = int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes))
    if base in ("msk", "мск"):
        offset += timedelta(hours=_MOSCOW_HOURS)
    is_real = zones.LAST_ZONE.utcoffset(None) <= offset <= zones.FIRST_ZONE.utcoffset(None)
    return str(timezone(offset)) if is_real else None


def _cities_named(key: str) -> list[Place]:
    found = list(cities.named(key))
    # Hong Kong was once called Victoria, and must not hide the cities that still are.
    namesakes = [city for city in found if search_key(city.name) == key] or found
    return [
        _city_place(city)
        for city in sorted(found, key=lambda city: city not in namesakes)
        if city.population * _DWARFED > namesakes[0].population
    ]


def _city_in_country(typed: str) -> list[Place]:
    """Read a name such as "Córdoba, Spain"."""
    name, _comma, country = map(search_key, typed.partition(","))
    code = _countries().get(country)
    return [_city_place(city) for city in cities.named(name) if city.country == code]


def _zones_named(key: str) -> list[Place]:
    """Read an IANA name, or its last part."""
    whole = [name for name in _every_zone() if search_key(name) == key]
    last = [name for name in _every_zone() if _last_part(name) == key and "Etc/" not in name]
    return list(map(Place, whole or last))


def _zones_of(country: str) -> list[Place]:
    """A country's zones, in the order of their largest cities."""
    largest = [city.zone for city in cities.in_country(country)]
    its_own = get_global("territory_zones").get(country, [])
    names = [name for name in dict.fromkeys([*largest, *its_own]) if name in its_own]
    if len(names) == 1:
        return [Place(names[0], _country_name(country))]
    return [_zone_place(name) for name in names if name in _every_zone()]


def _one_for_each_clock(places: Iterable[Place], now: datetime) -> list[Place]:
    """Keep the first of any places whose clocks agree throughout the coming year."""
    weeks = [now + timedelta(weeks=week) for week in range(53)]
    kept: dict[tuple[timedelta | None, ...], Place] = {}
    for place in places:
        where = zones.zone(place.zone)
        kept.setdefault(tuple(week.astimezone(where).utcoffset() for week in weeks), place)
    return list(kept.values())


def _city_place(city: City) -> Place:
    if _last_part(city.zone) == search_key(city.name):  # then Babel can translate it
        return _zone_place(city.zone)
    return Place(city.zone, f"{city.name}, {_country_name(city.country)}")


def _zone_place(name: str) -> Place:
    """A zone, as the city that it is named for."""
    country = get_global("zone_territories").get(name, "")
    city = _zone_city(name, Locale.parse(current_language()))
    return Place(name, ", ".join(filter(None, [city, _country_name(country)])))


def _zone_city(name: str, locale: Locale) -> str:
    """As Babel's `get_timezone_location` has it, which is slow because it loads the zone."""
    known_as = get_global("zone_aliases").get(name, name)
    in_english = name.rpartition("/")[2].replace("_", " ")
    return str(locale.time_zones.get(known_as, {}).get("city", in_english))


def _country_name(code: str) -> str:
    return str(Locale.parse(current_language()).territories.get(code, code))


def _last_part(zone_name: str) -> str:
    return search_key(zone_name.rpartition("/")[2])


@cache
def _every_zone() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _countries() -> dict[str, str]:
    """Each country's code, by the search keys of its names in all the bot's languages."""
    formal = {
        search_key(name): code
        for language in languages()
        for code, name in Locale.parse(language).territories.items()
        if code in get_global("territory_zones") and len(code) == 2
    }
    informal = _INFORMAL_COUNTRY_NAMES.items()
    return formal | {key: code for code, keys in informal for key in keys.split()}


@cache
def _zone_cities() -> dict[str, str]:
    """Each country's zones, by the search keys of the cities that they are named for."""
    countries = get_global("zone_territories")
    return {
        search_key(_zone_city(name, locale)): name
        for locale in map(Locale.parse, languages())
        for name in _every_zone()
        if len(countries.get(name, "")) == 2
    }
