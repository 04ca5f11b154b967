from datetime import date

from render.daily.calendar import CalendarLabels, calendar_png
from render.theme import MINT
from tests.render.pictures import pixels, runs, where

LABELS = CalendarLabels("Days solved", "", "{:%b}".format, "MTWTFSS")


def test_a_week_is_a_column_and_days_before_the_first_are_left_out():
    days = [date(2026, 12, 21), date(2026, 12, 23), date(2026, 12, 14), date(2025, 1, 3)]
    solved = where(pixels(calendar_png(dict.fromkeys(days, 4), date(2026, 12, 29), LABELS)), MINT)
    weekdays = [len(runs(solved[top + height // 2])) for top, height in runs(solved.any(axis=1))]
    assert (weekdays, len(runs(solved.any(axis=0)))) == ([2, 1], 2)
