"""The daily's section of `/stats`, with its calendar."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from sqlite3 import Connection

from babel import dates

from bot.core import i18n
from bot.core.i18n import _, decimal, ngettext
from bot.core.zones import date_in
from bot.features.daily.attempts import days, records, store
from bot.features.daily.attempts.views import free_misses
from bot.games.stats import Chart, StatsSection, Subject
from bot.ui.cards import small
from render.daily.calendar import CalendarLabels, calendar_png, first_day_shown


def section(db: Connection, subject: Subject) -> StatsSection | None:
    user_id, now = subject.user_id, subject.now
    title, zone = f"**📅 {_('Daily')}**", days.zone_of(db, user_id, subject.guild_id)
    unsolved = store.count_unsolved(db, user_id)
    given_up = [_("{count} unsolved", count=unsolved)] if unsolved else []
    if (record := records.record(db, user_id, zone, now)) is None:
        return StatsSection([title, *given_up]) if given_up else None
    if mean := record.mean_guesses:
        solved = _("{solved} solved, {mean} guesses each", solved=record.solved, mean=decimal(mean))
    else:
        solved = _("**{solved}** solved", solved=record.solved)
    live = records.live_streak(db, record, zone, now)
    streak = _("Streak {streak}, best {best}", streak=live.length, best=live.best)
    if live.free_misses:
        streak += f" · {free_misses(live.free_misses)}"
    today = max(date_in(zone, now), live.last_day)
    calendar = partial(_calendar, records.solved_by_day(db, user_id, now), today)
    return StatsSection([title, " · ".join([solved, *given_up]), small(streak)], calendar)


def _calendar(solved: Mapping[date, int], today: date) -> Chart:
    language, first = i18n.current_language(), first_day_shown(today)
    shown = sum(day >= first for day in solved)
    weekdays = dates.get_day_names("abbreviated", "stand-alone", language)
    labels = CalendarLabels(
        title=_("Days solved"),
        note=ngettext("{count} day", "{count} days", shown),
        month=partial(dates.format_date, format="LLL", locale=language),
        weekdays=[weekdays[number] for number in range(7)],
    )
    alt = _("A calendar. Days solved since {date}: {count}.", date=i18n.day(first), count=shown)
    return Chart("calendar.png", calendar_png(solved, today, labels), alt)
