"""Looking back on a game of checkers: its review and its replay."""

from collections.abc import Sequence

from bot.core.markup import count
from bot.features.checkers.review import Judged
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import labels
from bot.ui import cards
from bot.ui import match_text as seats
from bot.ui.cards import Card
from engine.checkers.board import Corner
from engine.checkers.notation import write_path, write_position
from render.checkers.comparison import comparison_png
from render.checkers.lead_chart import lead_png
from render.checkers.looks import LOOKS
from render.checkers.replay import replay_gif

_BAR_LENGTH = 10
_LARGEST_GIF = 9_000_000
"""Bytes. With the list of moves, that is under Discord's 10 MiB."""


def progress(done: int, total: int) -> Card:
    filled = _BAR_LENGTH * done // total
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    return cards.notice(f"Reviewing the game… {bar} {done} of {count(total, 'move')}")


def review(
    state: CheckersState, judged: Sequence[Judged], slips: Sequence[Judged], *, may_attach: bool
) -> Card:
    card = cards.notice(f"### 🎓 Review\n{_players(state)}")
    if may_attach:
        leads: dict[Corner, list[float]] = {}
        for move in judged:
            leads.setdefault(move.turn.player, []).append(move.verdict.played_lead)
        leads |= {player: [] for player in state.game.position.players if player not in leads}
        flagged = [(slip.turn.player, _own_moves_before(state, slip)) for slip in slips]
        alt = "A chart of each player's lead, in moves, through the game."
        card += cards.picture("lead.png", lead_png(leads, flagged, labels.lead_chart()), alt)
    if not slips:
        return card + cards.notice("I found no move that cost anything to speak of.")
    for place, slip in enumerate(slips, start=1):
        look, played, better = LOOKS[slip.turn.player], slip.turn.move, slip.verdict.best
        card += cards.notice(
            f"**{place}.** {look.emoji} Move {slip.number}, `{played}`, cost about "
            f"{slip.cost:.1f} moves. Better was `{better}`."
        )
        if may_attach:
            alt = f"The move played, {played}, beside the better one, {better}."
            card += cards.picture(
                f"move{place}.png", comparison_png(slip.turn, better, labels.comparison()), alt
            )
    return card


def replay(state: CheckersState) -> Card:
    game = state.game
    moves = (
        f"{number:>4}  {labels.colour(turn.player):<6}  {write_path(turn.path)}\n"
        for number, turn in enumerate(game.turns, start=1)
    )
    start = game.turns[0].before
    header = f"Corners: {start.corners}\nStart: {write_position(start)}\n\n"
    alt = f"An animation of the game's {count(len(game.turns), 'move')}."
    return (
        cards.notice(f"### 🎞️ Replay\n{_players(state)}")
        + cards.picture("replay.gif", replay_gif(game, _LARGEST_GIF, labels.replay()), alt)
        + cards.download("moves.txt", "".join([header, *moves]).encode())
    )


def _own_moves_before(state: CheckersState, move: Judged) -> int:
    return sum(turn.player == move.turn.player for turn in state.game.turns[: move.number - 1])


def _players(state: CheckersState) -> str:
    return "\n".join(
        f"{LOOKS[seat.number].emoji} {LOOKS[seat.number].symbol} {seats.name(state.row, seat)}"
        for seat in state.row.seats
    )
