"""A game of checkers: who is playing, the board, and how the game stands."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from bot.core.i18n import _, ngettext, ordinal
from bot.core.request import Request
from bot.features.checkers.board import labels
from bot.features.checkers.board.drawing import draw_board, side
from bot.features.checkers.board.taps import Pick
from bot.features.checkers.board.two_taps import TwoTapBoard, advice
from bot.features.checkers.game.actions import HandToBot, TapGame
from bot.features.checkers.game.service import level_tally
from bot.features.checkers.game.state import CheckersOptions, CheckersState
from bot.features.checkers.game.views.controls import level_menu, offer_of_lessons, other_buttons
from bot.features.checkers.game.views.result import result
from bot.features.checkers.review.actions import ReviewCheckers
from bot.games.results import Tally
from bot.games.rows import Seat
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, small
from bot.ui.display import Display
from bot.ui.games import match_text
from bot.ui.games.view import MatchView
from engine.checkers.board import SEATING
from engine.checkers.game import Turn
from engine.checkers.levels import Level
from engine.checkers.rules import Move
from engine.errors import N_
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene

_STALL_WARNING_ROUNDS = 5
_HEADINGS = ("⬆️", "↗️", "↘️", "⬇️", "↙️", "↖️")
"""From each corner, clockwise from the bottom."""


class CheckersView(MatchView[CheckersState, CheckersOptions]):
    emoji = "⭐"
    title = N_("Chinese checkers")
    has_picture = True

    def __init__(self, pick: Pick | None = None) -> None:
        self._pick = pick

    def card(self, display: Display, state: CheckersState) -> Card:
        display = replace(display, prefers_text=state.is_text)
        return _legend(display, state) + _board(display, state, self._pick)

    def stop_question(self, state: CheckersState, user_id: int) -> str:
        if state.seat_of(user_id) and state.outlasts_a_leaver and not state.is_under_way:
            return _("Leave this game? It has barely begun, so it won't count as a loss.")
        return super().stop_question(state, user_id)

    def confirm_stop(self, state: CheckersState, request: Request) -> Card:
        card, row = super().confirm_stop(state, request), state.row
        if not (request.is_moderator and state.outlasts_a_leaver):
            return card
        buttons = [
            HandToBot(row.id, seat.number).button(
                f"{LOOKS[seat.number].emoji} {row.names.get(seat.user_id or 0, '')}".strip()
            )
            for seat in state.people
            if seat.user_id != request.user_id and not state.has_finished(seat)
        ]
        return card + cards.notice(_("Or hand one seat to me, and the others play on:"), *buttons)

    def terms(self, options: CheckersOptions, host: str) -> list[str]:
        order = N_("{name} moves first.") if options.first else N_("{name} moves last.")
        lines = [_(order, name=host), *match_text.clock(options.clock)]
        if rules := labels.house_rules(options.rules):
            lines.append(f"**{' · '.join(rules)}**")
        if options.hints:
            lines.append(_("Hints are allowed. Whoever takes one earns no rating for a win."))
        if options.players > 2:
            level = match_text.level(options.level)
            lines.append(_("On Start, Bullhop ({level}) takes any free seats.", level=level))
        return lines

    def seat_marks(self, options: CheckersOptions) -> list[str]:
        return [f"{LOOKS[seat].emoji} {LOOKS[seat].symbol}" for seat in SEATING[options.players]]

    def review(self, state: CheckersState) -> Action:
        return ReviewCheckers(state.row.id)

    def stats(self, tallies: Mapping[str, Tally]) -> list[str]:
        return [
            f"`{match_text.level(level):<8}` {_record(tallies[level_tally(level)])}"
            for level in Level
            if level_tally(level) in tallies
        ]


def copy(display: Display, state: CheckersState) -> Card:
    """The board without its controls, for one person's eyes."""
    scene = Scene(state.game.position, _last_round(state), viewpoint=state.viewpoint)
    return _legend(display, state) + draw_board(display, scene)


def is_unlike(display: Display, state: CheckersState) -> bool:
    """Whether a game's board is not drawn in the way that this reader prefers."""
    return display.may_attach and display.prefers_text != state.is_text


def hint(display: Display, state: CheckersState, move: Move) -> Card:
    position = state.game.position
    scene = Scene(position, suggestion=position.checked_path(move), viewpoint=state.viewpoint)
    cost = small(_("A win now earns you no rating, and a loss still counts."))
    return Card([cards.text(advice(state.game, move), cost)]) + draw_board(display, scene)


def _board(display: Display, state: CheckersState, pick: Pick | None) -> Card:
    row, game, seat = state.row, state.game, state.awaited
    scene = Scene(game.position, _last_round(state), viewpoint=state.viewpoint, is_over=not seat)
    if seat is None:
        return draw_board(display, scene) + result(state)
    if state.bot_to_move:
        return draw_board(display, scene) + cards.notice(match_text.thinking())

    board = TwoTapBoard(display, game, TapGame(row.id, row.revision), pick)
    your_move = _("**Your move,** {name}. Pick a marble.", name=match_text.name(row, seat))
    lines = [_stall_warning(state), board.prompt(your_move)]
    if len(game.turns) < len(row.seats):
        rules = _(
            "Get all your marbles to the far corner. Step, or hop over any marble, again and again."
        )
        lines.append(small(rules))
    below = [cards.text(*lines, match_text.deadline(row))]
    if state.may_change_level:
        below.append(level_menu(state))
    below += board.controls(other_buttons(state))
    if pick is None:
        below += offer_of_lessons(state)
    return board.picture(scene) + Card(below)


def _last_round(state: CheckersState) -> tuple[Turn, ...]:
    return state.game.turns[-len(state.game.position.playing) :]


def _legend(display: Display, state: CheckersState) -> Card:
    seats = list(state.row.seats)
    if state.row.ending and len(seats) > 2:
        seats.sort(key=lambda seat: seat.rank or 0)
    rules = small(" · ".join(labels.house_rules(state.settings.rules)))
    return Card([cards.text(*(_legend_line(display, state, seat) for seat in seats), rules)])


def _legend_line(display: Display, state: CheckersState, seat: Seat) -> str:
    row, position = state.row, state.game.position
    name = match_text.name(row, seat)
    if seat.user_id is not None and seat.level:
        name = _("Bot for {name}", name=name)
    is_home = position.has_won(seat.number) or state.has_finished(seat)
    distance = 0 if is_home else position.distance(seat.number)
    heading = _HEADINGS[(seat.number - state.viewpoint) % len(_HEADINGS)]
    to_go = ngettext("{count} to go", "{count} to go", distance)
    line = f"{side(display, seat.number)} {name} {heading} {to_go}"
    if row.ending and seat.rank and len(row.seats) > 2:
        return f"{line} · **{ordinal(seat.rank)}**"
    if state.has_finished(seat):
        return f"{line} · **{ordinal(1 + position.finished.index(seat.number))}**"
    moves = [turn.move for turn in _last_round(state) if turn.player == seat.number]
    has_room = len(row.seats) <= 2 or display.is_text  # or it would wrap on a phone
    return f"{line} `{moves[-1]}`" if moves and has_room else line


def _stall_warning(state: CheckersState) -> str:
    rounds = ceil(state.game.turns_to_stall / len(state.game.position.playing))
    if rounds > _STALL_WARNING_ROUNDS:
        return ""
    return "⚠️ " + ngettext(
        "The game will stall in {count} round, unless someone gets closer than they have yet been. "
        "The shortest distance would win.",
        "The game will stall in {count} rounds, unless someone gets closer than they have yet "
        "been. The shortest distance would win.",
        rounds,
    )


def _record(tally: Tally) -> str:
    if tally.drawn:
        return _(
            "{won} won, {lost} lost, {drawn} drawn",
            won=tally.won,
            lost=tally.lost,
            drawn=tally.drawn,
        )
    return _("{won} won, {lost} lost", won=tally.won, lost=tally.lost)
