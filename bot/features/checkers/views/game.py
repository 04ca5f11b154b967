"""A checkers table: who is playing, the board, and how the game stands."""

from bot.core.markup import count, mention, ordinal
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import labels
from bot.features.checkers.views.board import drawing
from bot.features.checkers.views.controls import Pick, hole_controls, marble_controls
from bot.features.checkers.views.marks import hole_marks, marble_marks
from bot.games.rows import Ending, Seat
from bot.ui import cards
from bot.ui import match_text as seats
from bot.ui.actions import AnswerUndo, HandToBot, Replay, ReviewCheckers
from bot.ui.cards import Card, PlainText
from engine.checkers.board import Corner
from engine.checkers.game import STALL_ROUNDS, Turn
from engine.checkers.rules import Move
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene

SHORTEST_CROSSING = 27
_STALL_WARNING_ROUNDS = 5


def board(state: CheckersState, pick: Pick | None = None, *, as_text: bool) -> Card:
    position, seat = state.game.position, state.awaited
    scene = Scene(position, _last_round(state), is_over=seat is None)
    if seat is None:
        below = _result(state)
    elif state.bot_to_move:
        below = cards.notice("Bullhop is thinking…")
    elif pick:
        scene = Scene(position, marks=hole_marks(position, pick.hole), picked=pick.hole)
        prompt = f"**Where to?** Pick a {'marked' if as_text else 'yellow'} hole."
        below = Card([cards.text(prompt), *hole_controls(state.row, scene, pick, as_text)])
    else:
        marks = marble_marks(position)
        movable = {hole: mark for hole, mark in marks.items() if position.paths_from(hole)}
        scene = Scene(position, _last_round(state), movable)
        prompt = f"**Your move,** {seats.name(state.row, seat)}. Pick a marble."
        words = cards.text(_stall_warning(state), prompt, seats.deadline(state.row))
        below = Card([words, *marble_controls(state.row, scene, as_text)])
    return _legend(state, as_text) + drawing(scene, as_text) + below


def copy(state: CheckersState, *, as_text: bool) -> Card:
    """The board without its controls, for one person's eyes."""
    scene = Scene(state.game.position, _last_round(state))
    return _legend(state, as_text) + drawing(scene, as_text)


def hint(state: CheckersState, move: Move, *, as_text: bool) -> Card:
    position = state.game.position
    scene = Scene(position, suggestion=position.checked_path(move))
    words = f"💡 I would play `{move}`.\n-# A win now earns you no rating, and a loss still counts."
    return cards.notice(words) + drawing(scene, as_text)


def undo_request(state: CheckersState, agreed: list[Corner]) -> Card:
    row = state.row
    awaited = [seats.name(row, seat) for seat in state.people if seat.number not in agreed]
    asker = seats.name(row, state.seat(agreed[0]))
    buttons = [
        AnswerUndo(row.id, row.revision, "".join(map(str, agreed)), accept).button(label)
        for accept, label in ((True, "Accept"), (False, "Decline"))
    ]
    return cards.notice(
        f"{', '.join(awaited)}: may {asker} take back their last move?\n"
        f"-# Any moves since go too, and a win would earn {asker} no rating.",
        *buttons,
    )


def undo_notification(state: CheckersState, asker: Seat, user_ids: list[int]) -> PlainText:
    people, name = " ".join(map(mention, user_ids)), seats.name(state.row, asker)
    return PlainText(f"⭐ {people}, {name} asks to take back a move at Chinese checkers.", user_ids)


def undo_declined(state: CheckersState, seat: Seat, *, is_asker: bool) -> Card:
    verb = "no longer asks" if is_asker else "would rather not allow it"
    return cards.notice(f"-# The move stands: {seats.name(state.row, seat)} {verb}.")


def seats_to_hand_over(state: CheckersState, moderator: int) -> Card:
    row = state.row
    buttons = [
        HandToBot(row.id, seat.number).button(
            f"{LOOKS[seat.number].emoji} {row.names.get(seat.user_id or 0, '')}".strip()
        )
        for seat in state.people
        if seat.user_id != moderator
    ]
    return cards.notice("Or hand one seat to me, and the others play on:", *buttons)


def _last_round(state: CheckersState) -> tuple[Turn, ...]:
    return state.game.turns[-len(state.row.seats) :]


def _legend(state: CheckersState, as_text: bool) -> Card:
    ranked = sorted(state.row.seats, key=lambda seat: seat.rank or 0)
    order = ranked if state.row.ending and len(ranked) > 2 else state.row.seats
    return Card([cards.text(*(_legend_line(state, seat, as_text) for seat in order))])


def _legend_line(state: CheckersState, seat: Seat, as_text: bool) -> str:
    row, look = state.row, LOOKS[seat.number]
    sign = f"`{labels.CHARACTERS[seat.number]}`" if as_text else look.symbol
    name = seats.name(row, seat)
    if seat.user_id is not None and seat.level:
        name = f"Bot for {name}"
    position = state.game.position
    to_go = 0 if position.has_won(seat.number) else position.distance(seat.number)
    line = f"{look.emoji} {sign} {name} · {to_go} to go"
    if row.ending and seat.rank and len(row.seats) > 2:
        return f"{line} · **{ordinal(seat.rank)}**"
    moves = [turn.move for turn in _last_round(state) if turn.player == seat.number]
    return f"{line} `{moves[-1]}`" if moves else line


def _stall_warning(state: CheckersState) -> str:
    rounds = -(-state.game.turns_to_stall // len(state.row.seats))
    if rounds > _STALL_WARNING_ROUNDS:
        return ""
    return (
        f"⚠️ The game will stall in {count(rounds, 'round')}, unless someone gets closer than "
        "they have yet been. The shortest distance would win."
    )


def _result(state: CheckersState) -> Card:
    row = state.row
    if len(row.seats) == 1:
        lines = _crossing(state)
    else:
        lines = [seats.verdict(row), seats.forfeit(row) or _reason(state)]
    return cards.notice(
        "\n".join(filter(None, [*lines, *seats.ratings(row)])),
        seats.rematch(row),
        ReviewCheckers(row.id).button("Review", disabled=not row.moves),
        Replay(row.id).button("Replay", disabled=not row.moves),
    )


def _reason(state: CheckersState) -> str:
    game = state.game
    if game.outcome is None:
        return ""
    if state.row.ending is Ending.STALLED:
        return f"Nobody got any closer in {STALL_ROUNDS} rounds, so the distance left decides."
    finisher = min(game.outcome.ranks, key=game.outcome.ranks.__getitem__)
    moves = sum(turn.player == finisher for turn in game.turns)
    full = f"{labels.colour(finisher)}'s goal is full after {count(moves, 'move')}."
    if game.position.distance(finisher):
        return f"{full} A rival's marble that stays in it counts as filling its hole."
    return full


def _crossing(state: CheckersState) -> list[str]:
    if state.row.ending is not Ending.WON:
        stalled = state.row.ending is Ending.STALLED
        return ["### Crossing ended", f"No closer in {STALL_ROUNDS} moves." if stalled else ""]
    moves = len(state.game.turns)
    extra = moves - SHORTEST_CROSSING
    against = f"{extra} more than" if extra else "That equals"
    return [f"### 🏁 Across in {moves} moves", f"{against} the record of {SHORTEST_CROSSING}."]
