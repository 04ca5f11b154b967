"""A person's stats."""

from typing import Any

from bot.core.i18n import _, decimal, ngettext, number, percent
from bot.core.markup import inert
from bot.features.checkers.store import Solitaires
from bot.features.daily.records import DailyRecord
from bot.features.puzzles.store import PuzzleRecord
from bot.features.stats.service import Profile
from bot.games.results import Rating
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.game_view import GameView, GameViews
from render.stats.histogram import HistogramLabels, guess_counts_png


def profile(stats: Profile, name: str, views: GameViews, *, may_attach: bool) -> Card:
    sections = [_daily(stats.daily)] if stats.daily else []
    sections += [
        _section(stats, kind, view) for kind, view in views.items() if kind in stats.tallies
    ]
    if stats.solitaires:
        sections.append(_solitaires(stats.solitaires))
    if stats.puzzles:
        sections.append(_puzzles(stats.puzzles))
    texts = [cards.text(*lines) for lines in sections or [[_("No finished games yet.")]]]
    top = cards.text(heading(f"📊 {inert(name)}"))
    card = Card([cards.panel(cards.BLUE, *cards.ruled([top, *texts]))])
    if stats.guess_counts and may_attach:
        bars = ", ".join(
            _("{games} in {guesses}", games=games, guesses=guesses)
            for guesses, games in stats.guess_counts.items()
        )
        alt = _("Games won, by the number of guesses: {bars}.", bars=bars)
        card += cards.picture("guesses.png", guess_counts_png(stats.guess_counts, _labels()), alt)
    return card


def _daily(record: DailyRecord) -> list[str]:
    mean, streak, solved = record.mean_guesses, record.streak, record.solved
    return [
        f"**📅 {_('Daily')}**",
        _("{solved} solved, {mean} guesses each", solved=solved, mean=decimal(mean))
        if mean
        else _("**{solved}** solved", solved=solved),
        small(_("Streak {streak}, best {best}", streak=streak, best=record.best_streak)),
    ]


def _section(stats: Profile, kind: str, view: GameView[Any]) -> list[str]:
    tally, rating = stats.tallies[kind], stats.ratings.get(kind)
    return [
        f"**{view.name}**"
        + (" · " + _("rated {rating}", rating=rating_of(rating)) if rating else ""),
        ngettext(
            "{count} game, {won} won ({share})",
            "{count} games, {won} won ({share})",
            tally.played,
            won=tally.won,
            share=percent(tally.won / tally.played),
        ),
        small(
            _("Winning streak {streak}, best {best}", streak=tally.streak, best=tally.best_streak)
        ),
        *view.stats(stats.tallies),
    ]


def _solitaires(games: Solitaires) -> list[str]:
    lines = [
        f"**🏁 {_('Solitaire')}**",
        ngettext(
            "{count} game, {crossed} across",
            "{count} games, {crossed} across",
            games.played,
            crossed=games.crossed,
        ),
    ]
    if moves := games.fewest_moves:
        lines.append(
            small(ngettext("Best crossing: {count} move", "Best crossing: {count} moves", moves))
        )
    return lines


def _puzzles(record: PuzzleRecord) -> list[str]:
    return [
        f"**🧩 {_('Checkers puzzles')}**",
        ngettext("{count} puzzle solved", "{count} puzzles solved", record.solved),
        small(_("Streak {streak}, best {best}", streak=record.streak, best=record.best_streak)),
    ]


def rating_of(rating: Rating) -> str:
    return f"**{number(round(rating.mu), '0')}{'' if rating.is_settled else '?'}**"


def _labels() -> HistogramLabels:
    return HistogramLabels(
        title=_("Guesses to win"),
        total=lambda wins: ngettext("{count} win", "{count} wins", wins),
        number=number,
    )
