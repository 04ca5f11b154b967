"""A game of checkers: who is playing, the board, and how the game stands."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.i18n import _, ngettext, ordinal
from bot.core.request import Request
from bot.features.checkers.actions import HandToBot, ReviewCheckers, StartCheckers
from bot.features.checkers.marks import hole_marks, marble_marks
from bot.features.checkers.service import level_tally
from bot.features.checkers.state import CheckersOptions, CheckersState
from bot.features.checkers.views import labels
from bot.features.checkers.views.board import drawing
from bot.features.checkers.views.controls import Pick, hole_controls, level_menu, marble_controls
from bot.features.checkers.views.result import result
from bot.games.results import Tally
from bot.games.rows import Seat
from bot.ui import cards, match_text
from bot.ui.cards import Card, Item, small
from bot.ui.custom_id import Action
from bot.ui.game_view import MatchView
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

    def card(self, state: CheckersState, *, may_attach: bool) -> Card:
        return _board(state, self._pick, as_text=state.is_text or not may_attach)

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

    def in_thread(self, options: CheckersOptions, opponent: int) -> Action:
        terms = options.model_dump(exclude={"game"})
        return StartCheckers(**terms, opponent=opponent, in_thread=True)

    def review(self, state: CheckersState) -> Action:
        return ReviewCheckers(state.row.id)

    def stats(self, tallies: Mapping[str, Tally]) -> list[str]:
        return [
            f"`{match_text.level(level):<8}` {_record(tallies[level_tally(level)])}"
            for level in Level
            if level_tally(level) in tallies
        ]


def copy(state: CheckersState, *, as_text: bool) -> Card:
    """The board without its controls, for one person's eyes."""
    scene = Scene(state.game.position, _last_round(state), viewpoint=state.viewpoint)
    return _legend(state, as_text) + drawing(scene, as_text)


def hint(state: CheckersState, move: Move, *, as_text: bool) -> Card:
    position = state.game.position
    scene = Scene(position, suggestion=position.checked_path(move), viewpoint=state.viewpoint)
    advice = _(
        "Tap **{marble}**, then **{hole}**. I would play `{move}`.",
        marble=marble_marks(state.game)[move.start],
        hole=hole_marks(position, move.start)[move.end],
        move=str(move),
    )
    cost = small(_("A win now earns you no rating, and a loss still counts."))
    return Card([cards.text(f"💡 {advice}", cost)]) + drawing(scene, as_text)


def _board(state: CheckersState, pick: Pick | None, *, as_text: bool) -> Card:
    position, seat = state.game.position, state.awaited
    scene = Scene(position, _last_round(state), viewpoint=state.viewpoint, is_over=seat is None)
    if seat is None:
        below = result(state)
    elif state.bot_to_move:
        below = cards.notice(match_text.thinking())
    elif pick:
        marbles, holes = marble_marks(state.game), hole_marks(position, pick.hole)
        scene = replace(scene, trails=(), marks=holes, picked=pick.hole)
        prompt = (
            _("**Where to?** Pick a marked hole.")
            if as_text
            else _("**Where to?** Pick a yellow hole.")
        )
        below = _turn(state, prompt, hole_controls(state, marbles, holes, pick, as_text))
    else:
        marbles = marble_marks(state.game)
        movable = {hole: mark for hole, mark in marbles.items() if position.paths_from(hole)}
        scene = replace(scene, marks=movable)
        prompt = _("**Your move,** {name}. Pick a marble.", name=match_text.name(state.row, seat))
        below = _turn(state, prompt, marble_controls(state, marbles, movable, as_text))
    return _legend(state, as_text) + drawing(scene, as_text) + below


def _turn(state: CheckersState, prompt: str, controls: list[Item]) -> Card:
    rules = ""
    if len(state.game.turns) < len(state.row.seats):
        rules = _(
            "Get all your marbles to the far corner. Step, or hop over any marble, again and again."
        )
    words = cards.text(_stall_warning(state), prompt, small(rules), match_text.deadline(state.row))
    return Card([words, *[level_menu(state)] * state.may_change_level, *controls])


def _last_round(state: CheckersState) -> tuple[Turn, ...]:
    return state.game.turns[-len(state.game.position.playing) :]


def _legend(state: CheckersState, as_text: bool) -> Card:
    ranked = sorted(state.row.seats, key=lambda seat: seat.rank or 0)
    order = ranked if state.row.ending and len(ranked) > 2 else state.row.seats
    rules = small(" · ".join(labels.house_rules(state.settings.rules)))
    return Card([cards.text(*(_legend_line(state, seat, as_text) for seat in order), rules)])


def _legend_line(state: CheckersState, seat: Seat, as_text: bool) -> str:
    row, look, position = state.row, LOOKS[seat.number], state.game.position
    sign = f"`{labels.CHARACTERS[seat.number]}`" if as_text else look.symbol
    name = match_text.name(row, seat)
    if seat.user_id is not None and seat.level:
        name = _("Bot for {name}", name=name)
    distance = (
        0
        if position.has_won(seat.number) or state.has_finished(seat)
        else position.distance(seat.number)
    )
    heading = _HEADINGS[(seat.number - state.viewpoint) % len(_HEADINGS)]
    to_go = ngettext("{count} to go", "{count} to go", distance)
    line = f"{look.emoji} {sign} {name} {heading} {to_go}"
    if row.ending and seat.rank and len(row.seats) > 2:
        return f"{line} · **{ordinal(seat.rank)}**"
    if state.has_finished(seat):
        return f"{line} · **{ordinal(1 + position.finished.index(seat.number))}**"
    moves = [turn.move for turn in _last_round(state) if turn.player == seat.number]
    has_room = len(row.seats) <= 2 or as_text  # a numbered bot's line would wrap on a phone
    return f"{line} `{moves[-1]}`" if moves and has_room else line


def _stall_warning(state: CheckersState) -> str:
    rounds = -(-state.game.turns_to_stall // len(state.game.position.playing))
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
