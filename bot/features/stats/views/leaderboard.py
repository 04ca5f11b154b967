"""A page of a leaderboard."""

from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _, decimal, ngettext
from bot.core.markup import person
from bot.features.bulls.views.clues import guesses
from bot.features.daily.records import (
    BONUS_UNDER,
    FIRST_TRY_AS_GUESSES,
    FURTHER_TRY_AS_GUESSES,
    POINTS_FOR_A_DAY,
    BestSolve,
    DailyRecord,
    Points,
)
from bot.features.stats.actions import PageLeaderboard, PickPeriod
from bot.features.stats.service import Leaderboard, Ranking, Score
from bot.features.stats.views.profile import rating_of
from bot.games.seasons import Period, Wins
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from engine.errors import N_

RANKINGS = {
    Ranking.DAILY: N_("daily"),
    Ranking.DUELS: N_("duels"),
    Ranking.CHECKERS: N_("checkers"),
    Ranking.RACES: N_("races"),
    Ranking.SHARED: N_("shared games"),
}
PERIODS = {Period.TODAY: N_("Today"), Period.MONTH: N_("This month"), Period.ALL: N_("All time")}
_HOW_TO_ENTER = {
    Ranking.DAILY: "`/daily`",
    Ranking.DUELS: "`/bulls duel`",
    Ranking.CHECKERS: "`/checkers play`",
    Ranking.RACES: "`/bulls race`",
    Ranking.SHARED: "`/guess`",
}


def leaderboard(board: Leaderboard) -> Card:
    lines = [heading("🏆 " + _("Leaderboard: {game}", game=_(RANKINGS[board.ranking])))]
    for place, user_id, name, score in board.entries:
        headline, detail = _standing(score)
        lines += [f"{cards.medal(place)} {person(user_id, name)} · {headline}", small(detail)]
    if not board.entries:
        command = _HOW_TO_ENTER[board.ranking]
        lines.append(_("Nobody is here yet. {command} is the way on.", command=command))
    periods = [
        PickPeriod(board.ranking, period).button(
            _(name),
            ButtonStyle.primary if period is board.period else ButtonStyle.secondary,
            disabled=period is board.period,
        )
        for period, name in PERIODS.items()
    ]
    to_page = partial(PageLeaderboard, board.ranking, period=board.period)
    turns = cards.page_turns(to_page, board.page, board.has_more)
    words = cards.text(*lines, small(_rule(board)))
    return Card([cards.panel(cards.GOLD, words, *turns, *cards.rows(periods))])


def _rule(board: Leaderboard) -> str:
    if board.ranking is Ranking.DAILY and board.period is Period.MONTH:
        guessing = _(
            "Each day that you solve earns {points} points, and one more for each guess under "
            "{guesses} in your best puzzle.",
            points=POINTS_FOR_A_DAY,
            guesses=BONUS_UNDER,
        )
        checkers = _(
            "The checkers puzzle counts as {first} guesses, and {further} more for each extra try.",
            first=FIRST_TRY_AS_GUESSES,
            further=FURTHER_TRY_AS_GUESSES,
        )
        return f"{guessing} {checkers}"
    if any(isinstance(entry.score, Wins) for entry in board.entries):
        return _("Wins in this server, without hints or undos.")
    return ""


def _standing(score: Score) -> tuple[str, str]:
    match score:
        case Wins(wins):
            return f"**{ngettext('{count} win', '{count} wins', wins)}**", ""
        case BestSolve(count):
            return f"**{guesses(count)}**", ""
        case Points(points, days):
            total = ngettext("{count} point", "{count} points", points)
            return f"**{total}**", ngettext("{count} day", "{count} days", days)
        case DailyRecord(solved=solved, streak=streak, mean_guesses=mean):
            return (
                _("**{solved}** solved", solved=solved),
                _("{mean} guesses each · streak {streak}", mean=decimal(mean), streak=streak)
                if mean
                else _("Streak {streak}, best {best}", streak=streak, best=score.best_streak),
            )
    if score.is_settled:
        return rating_of(score), ngettext("{count} rated game", "{count} rated games", score.games)
    return rating_of(score), ngettext(
        "{count} rated game, so still provisional",
        "{count} rated games, so still provisional",
        score.games,
    )
