"""How a game of checkers ended."""

from bot.core.i18n import _, ngettext
from bot.features.checkers.board import labels
from bot.features.checkers.game.state import CheckersState
from bot.features.checkers.game.views.controls import level_menu
from bot.features.checkers.levels import AUTO
from bot.features.checkers.review.actions import Replay, ReviewCheckers
from bot.games.rows import Ending
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.games import match_text
from engine.checkers.game import STALL_ROUNDS
from engine.checkers.levels import Level

SHORTEST_CROSSING = 27


def result(state: CheckersState) -> Card:
    row = state.row
    if len(row.seats) == 1:
        lines = _crossing(state)
    else:
        lines = [match_text.verdict(row), match_text.forfeit(row) or _reason(state)]
    buttons = [
        match_text.rematch(row),
        ReviewCheckers(row.id).button(_("Review"), disabled=not row.moves),
        Replay(row.id).button(_("Replay"), disabled=not row.moves),
    ]
    levels = [level_menu(state)] if len(row.seats) > 1 and not state.is_between_people else []
    return Card(
        [
            cards.text(*lines, *match_text.ratings(row), small(_next_step(state))),
            *cards.rows(buttons),
            *levels,
        ]
    )


def _next_step(state: CheckersState) -> str:
    """What someone who has played the bot might do next."""
    if not (state.is_against_bot_alone and (rank := state.row.seats[0].rank)):
        return ""
    level, has_won = state.settings.level, rank == 1
    if level == AUTO and has_won:
        return _("Rematch? I keep pace with you as you get better.")
    if level == AUTO:
        return _("Review shows the chains that you missed. In a rematch, I will go easier.")
    if has_won and level is not Level.MASTER:
        return _("Ready for more? Pick a harder level below.")
    if has_won:
        return _("That was my best. Name an `opponent` to take on a friend.")
    return _("Review shows the chains that you missed. For an even game, pick auto below.")


def _reason(state: CheckersState) -> str:
    game = state.game
    if game.outcome is None:
        return ""
    if state.row.ending is Ending.STALLED:
        return _(
            "Nobody got any closer in {rounds} rounds, so the distance left decides.",
            rounds=STALL_ROUNDS,
        )
    finisher = min(game.outcome.ranks, key=game.outcome.ranks.__getitem__)
    full = ngettext(
        "{colour}'s goal is full after {count} move.",
        "{colour}'s goal is full after {count} moves.",
        sum(turn.player == finisher for turn in game.turns),
        colour=labels.colour(finisher),
    )
    if (seat := state.seat(finisher)).rank != 1:
        name = match_text.name(state.row, seat)
        return full + " " + _("But {name} had left, so the next in line wins.", name=name)
    if game.position.distance(finisher):
        return full + " " + _("A rival's marble that stays in it counts as filling its hole.")
    return full


def _crossing(state: CheckersState) -> list[str]:
    ending, moves = state.row.ending, len(state.game.turns)
    if ending is not Ending.WON:
        stalled = _("No closer in {moves} moves.", moves=STALL_ROUNDS)
        return [heading(_("Crossing ended")), stalled if ending is Ending.STALLED else ""]
    across = heading("🏁 " + ngettext("Across in {count} move", "Across in {count} moves", moves))
    if not state.has_record:
        return [across]
    if extra := moves - SHORTEST_CROSSING:
        return [
            across,
            _("{extra} more than the record of {record}.", extra=extra, record=SHORTEST_CROSSING),
        ]
    return [across, _("That equals the record of {record}.", record=SHORTEST_CROSSING)]
