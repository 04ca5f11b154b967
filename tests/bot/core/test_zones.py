"""Time zones, as people type them."""

from datetime import UTC, datetime

import pytest

from bot.core.zones import read_zone, suggest_zones, zone
from engine.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "hours_in_july"),
    [
        ("Asia/Tokyo", 9), (" asia/TOKYO ", 9), ("tokyo", 9), ("Japan", 9),
        ("new york", -4), ("America/New York", -4), ("EST", -4), ("São Paulo", -3),
        ("kolkata", 5.5), ("India", 5.5), ("UTC+2", 2), ("gmt − 3", -3), ("+5:30", 5.5),
        ("utc+0545", 5.75), ("ＵＴＣ＋９", 9), ("utc", 0), ("Etc/GMT+2", -2), ("Etc/GMT-2", 2),
    ],
)  # fmt: skip
def test_a_zone_is_understood(typed, hours_in_july):
    offset = datetime(2026, 7, 1, tzinfo=UTC).astimezone(zone(read_zone(typed))).utcoffset()
    assert offset.total_seconds() / 3600 == hours_in_july


@pytest.mark.parametrize("typed", ["Mordor", "UTC+15", "UTC-13", "../../etc/passwd", "", "+2:75"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="don't know that time zone"):
        read_zone(typed)


def test_suggestions_follow_the_start_of_a_city():
    assert "America/Los_Angeles" in suggest_zones("los a")
