"""A person's stats, and a page of a leaderboard."""

from datetime import date
from typing import Any

from bot.core.i18n import _, decimal, ngettext, number, percent
from bot.core.markup import inert, person
from bot.features.checkers.store import Solitaires
from bot.features.daily.service import live_streak
from bot.features.daily.store import DailyRecord
from bot.features.stats.actions import PageLeaderboard
from bot.features.stats.service import Leaderboard, Profile, Ranking
from bot.games.results import Rating
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.game_view import GameView, GameViews
from engine.errors import N_
from render.stats.histogram import HistogramLabels, guess_counts_png

RANKINGS = {
    Ranking.DAILY: N_("daily"),
    Ranking.DUELS: N_("duels"),
    Ranking.CHECKERS: N_("checkers"),
}
_HOW_TO_ENTER = {
    Ranking.DAILY: "`/daily`",
    Ranking.DUELS: "`/bulls duel`",
    Ranking.CHECKERS: "`/checkers play`",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def profile(stats: Profile, name: str, views: GameViews, *, may_attach: bool) -> Card:
    sections = [_daily(stats.daily, stats.today)] if stats.daily else []
    sections += [
        _section(stats, kind, view) for kind, view in views.items() if kind in stats.tallies
    ]
    if stats.solitaires:
        sections.append(_solitaires(stats.solitaires))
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


def leaderboard(board: Leaderboard) -> Card:
    lines = [heading("🏆 " + _("Leaderboard: {game}", game=_(RANKINGS[board.ranking])))]
    for place, user_id, name, score in board.entries:
        headline, detail = _standing(score, board.today)
        medal = _MEDALS.get(place, f"`{place}`")
        lines += [f"{medal} {person(user_id, name)} · {headline}", small(detail)]
    if not board.entries:
        command = _HOW_TO_ENTER[board.ranking]
        lines.append(_("Nobody is here yet. {command} is the way on.", command=command))
    turns = [
        PageLeaderboard(board.ranking, board.page - 1).button(
            _("Previous"), disabled=not board.page
        ),
        PageLeaderboard(board.ranking, board.page + 1).button(
            _("Next"), disabled=not board.has_more
        ),
    ]
    rows = cards.rows(turns) if board.page or board.has_more else []
    return Card([cards.panel(cards.GOLD, cards.text(*lines), *rows)])


def _daily(record: DailyRecord, today: date) -> list[str]:
    mean, streak = decimal(record.guesses / record.solved), live_streak(record, today)
    return [
        f"**📅 {_('Daily')}**",
        _("{solved} solved, {mean} guesses each", solved=record.solved, mean=mean),
        small(_("Streak {streak}, best {best}", streak=streak, best=record.best_streak)),
    ]


def _section(stats: Profile, kind: str, view: GameView[Any]) -> list[str]:
    tally, rating = stats.tallies[kind], stats.ratings.get(kind)
    return [
        f"**{view.name}**"
        + (" · " + _("rated {rating}", rating=_rating(rating)) if rating else ""),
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


def _standing(score: Rating | DailyRecord, today: date) -> tuple[str, str]:
    if isinstance(score, DailyRecord):
        mean, streak = decimal(score.guesses / score.solved), live_streak(score, today)
        return (
            _("**{solved}** solved", solved=score.solved),
            _("{mean} guesses each · streak {streak}", mean=mean, streak=streak),
        )
    if score.is_settled:
        return _rating(score), ngettext("{count} rated game", "{count} rated games", score.games)
    return _rating(score), ngettext(
        "{count} rated game, so still provisional",
        "{count} rated games, so still provisional",
        score.games,
    )


def _rating(rating: Rating) -> str:
    return f"**{number(round(rating.mu), '0')}{'' if rating.is_settled else '?'}**"


def _labels() -> HistogramLabels:
    return HistogramLabels(
        title=_("Guesses to win"),
        total=lambda wins: ngettext("{count} win", "{count} wins", wins),
        number=number,
    )
