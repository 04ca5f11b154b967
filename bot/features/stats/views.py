"""A person's stats, and a page of a leaderboard."""

from datetime import date

from bot.core.i18n import _, ngettext, number
from bot.core.markup import count, inert, person
from bot.features.daily.service import live_streak
from bot.features.daily.store import DailyRecord
from bot.features.stats.service import Leaderboard, Profile, Ranking
from bot.games.ratings import level_tally
from bot.games.results import Rating, Solitaires, Tally
from bot.games.rows import Kind
from bot.ui import cards
from bot.ui.actions import PageLeaderboard
from bot.ui.cards import Card
from engine.checkers.levels import Level
from render.stats.histogram import HistogramLabels, guess_counts_png

_TITLES = {Kind.BULLS: "🐂 Bulls and Cows", Kind.DUEL: "⚔️ Duels", Kind.CHECKERS: "⭐ Checkers"}
_HOW_TO_ENTER = {
    Ranking.DAILY: "`/daily`",
    Ranking.DUELS: "`/bulls duel`",
    Ranking.CHECKERS: "`/checkers play`",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def profile(stats: Profile, name: str, *, may_attach: bool) -> Card:
    sections = [_section(stats, kind) for kind in _TITLES if kind in stats.tallies]
    if daily := stats.daily:
        streaks = f"-# Streak {live_streak(daily, stats.today)}, best {daily.best_streak}"
        sections.insert(0, ["**📅 Daily**", _solves(daily), streaks])
    if stats.solitaires:
        sections.append(_solitaires(stats.solitaires))
    texts = [cards.text(*lines) for lines in sections or [["No finished games yet."]]]
    heading = cards.text(f"### 📊 {inert(name)}")
    card = Card([cards.panel(cards.BLUE, *cards.ruled([heading, *texts]))])
    if stats.guess_counts and may_attach:
        bars = ", ".join(f"{games} in {guesses}" for guesses, games in stats.guess_counts.items())
        alt = f"Games won, by the number of guesses: {bars}."
        card += cards.picture("guesses.png", guess_counts_png(stats.guess_counts, _labels()), alt)
    return card


def leaderboard(board: Leaderboard) -> Card:
    lines = [f"### 🏆 Leaderboard: {board.ranking}"]
    for place, user_id, name, score in board.entries:
        headline, detail = _standing(score, board.today)
        medal = _MEDALS.get(place, f"`{place}`")
        lines += [f"{medal} {person(user_id, name)} · {headline}", detail]
    if not board.entries:
        lines.append(f"Nobody is here yet. {_HOW_TO_ENTER[board.ranking]} is the way on.")
    turns = [
        PageLeaderboard(board.ranking, board.page - 1).button("Previous", disabled=not board.page),
        PageLeaderboard(board.ranking, board.page + 1).button("Next", disabled=not board.has_more),
    ]
    rows = cards.rows(turns) if board.page or board.has_more else []
    return Card([cards.panel(cards.GOLD, cards.text(*lines), *rows)])


def _section(stats: Profile, kind: Kind) -> list[str]:
    tally, rating = stats.tallies[kind], stats.ratings.get(kind)
    lines = [
        f"**{_TITLES[kind]}**" + (f" · rated {_rating(rating)}" if rating else ""),
        f"{count(tally.played, 'game')}, {tally.won:,} won ({tally.won / tally.played:.0%})",
        f"-# Winning streak {tally.streak}, best {tally.best_streak}",
    ]
    if kind is Kind.CHECKERS:
        records = {level: stats.tallies.get(level_tally(level)) for level in Level}
        lines += [f"`{level:<8}` {_record(each)}" for level, each in records.items() if each]
    return lines


def _solitaires(games: Solitaires) -> list[str]:
    fewest = games.fewest_moves
    return [
        "**🏁 Solitaire**",
        f"{count(games.played, 'game')}, {games.crossed:,} across",
        f"-# Best crossing: {count(fewest, 'move')}" if fewest else "",
    ]


def _standing(score: Rating | DailyRecord, today: date) -> tuple[str, str]:
    if isinstance(score, Rating):
        caveat = "" if score.is_settled else ", so still provisional"
        return _rating(score), f"-# {count(score.games, 'rated game')}{caveat}"
    mean, streak = score.guesses / score.solved, live_streak(score, today)
    return f"**{score.solved:,}** solved", f"-# {mean:.1f} guesses each · streak {streak}"


def _rating(rating: Rating) -> str:
    return f"**{rating.mu:.0f}{'' if rating.is_settled else '?'}**"


def _record(tally: Tally) -> str:
    drawn = f", {tally.drawn:,} drawn" if tally.drawn else ""
    return f"{tally.won:,} won, {tally.lost:,} lost{drawn}"


def _solves(daily: DailyRecord) -> str:
    return f"{daily.solved:,} solved, {daily.guesses / daily.solved:.1f} guesses each"


def _labels() -> HistogramLabels:
    return HistogramLabels(
        title=_("Guesses to win"),
        total=lambda wins: ngettext("{count} win", "{count} wins", wins),
        number=number,
    )
