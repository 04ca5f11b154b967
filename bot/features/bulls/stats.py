"""The chart in `/stats` of how many guesses someone's wins have taken."""

from collections.abc import Mapping
from functools import partial
from sqlite3 import Connection

from bot.core.i18n import _, ngettext, number
from bot.features.bulls.store import guess_counts
from bot.games.stats import Chart, StatsSection, Subject
from render.stats.histogram import HistogramLabels, guess_counts_png


def guess_chart(db: Connection, subject: Subject) -> StatsSection | None:
    counts = guess_counts(db, subject.user_id)
    return StatsSection([], chart=partial(_chart, counts)) if counts else None


def _chart(counts: Mapping[int, int]) -> Chart:
    bars = ", ".join(
        _("{games} in {guesses}", games=games, guesses=guesses) for guesses, games in counts.items()
    )
    labels = HistogramLabels(
        title=_("Guesses to win"),
        total=lambda wins: ngettext("{count} win", "{count} wins", wins),
        number=number,
    )
    alt = _("Games won, by the number of guesses: {bars}.", bars=bars)
    return Chart("guesses.png", guess_counts_png(counts, labels), alt)
