"""The card of a game of checkers: the players, the board, its controls and the result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.i18n import _, ngettext, ordinal
from bot.core.preference_cache import BoardStyle, DisplayPreferences
from bot.core.request import Request
from bot.features.checkers import labels
from bot.features.checkers.actions import (
    AboutCheckers,
    AskHint,
    AskResign,
    AskUndo,
    FinishRace,
    HandToBot,
    ReviewCheckers,
    StartLesson,
    TapGame,
)
from bot.features.checkers.board import (
    TwoTapBoard,
    advice,
    draw_board,
    is_text,
    names_holes,
    side,
    viewpoint,
)
from bot.features.checkers.labels import describe_strength
from bot.features.checkers.marks import taps_for
from bot.features.checkers.options import AUTO, LEVELS
from bot.features.checkers.questions import undo_request
from bot.features.checkers.remarks import remark
from bot.features.checkers.result import level_menu, result
from bot.features.checkers.service import level_tally
from bot.features.checkers.state import CheckersOptions, CheckersState
from bot.games.state import Seat
from bot.games.stats import Tally
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Display, small
from bot.ui.games import match_text
from bot.ui.games.view import MatchView
from engine.checkers.board import SEATING
from engine.checkers.rules import Move
from engine.errors import N_
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene


class CheckersView(MatchView[CheckersState, CheckersOptions]):
    emoji = "⭐"
    title = N_("Chinese checkers")
    review = ReviewCheckers
    has_picture = True

    def card(self, display: Display, state: CheckersState) -> Card:
        display = self.for_players(display, state)
        return _legend(display, state) + _board(display, state)

    def for_players(self, display: Display, state: CheckersState) -> Display:
        """Choose a board that all the players can read, whoever asked for it."""
        choices = self._views.choices
        boards = [choices.of(seat.user_id).board for seat in state.people]
        boards += [BoardStyle.COORDINATES] if state.settings.has_coordinates else []
        board = max(boards, key=list(BoardStyle).index, default=display.preferences.board)
        shortcuts = choices.of(state.seat_to_move.user_id if state.seat_to_move else None).shortcuts
        return replace(display, preferences=DisplayPreferences(board=board, shortcuts=shortcuts))

    def stop_question(self, state: CheckersState, user_id: int) -> str:
        if state.seat_of(user_id) and state.settings.is_practice:
            return _("End this practice game?")
        if state.seat_of(user_id) and len(state.row.seats) == 1:
            return _("Give up this solitaire game?")
        if state.seat_of(user_id) and state.continues_if_one_leaves and not state.is_under_way:
            return _("Leave this game? It has only just started, so it won't count as a loss.")
        return super().stop_question(state, user_id)

    def confirm_stop(self, state: CheckersState, request: Request) -> Card:
        card, row = super().confirm_stop(state, request), state.row
        if not (request.is_moderator and state.continues_if_one_leaves):
            return card
        buttons = [
            HandToBot(row.id, seat.number).button(
                f"{LOOKS[seat.number].emoji} {row.names.get(seat.user_id or 0, '')}".strip()
            )
            for seat in state.people
            if seat.user_id != request.user_id and not state.has_finished(seat)
        ]
        return card + cards.notice(_("Or let me take over for one player:"), *buttons)

    def rules(self, options: CheckersOptions) -> list[str]:
        lines = match_text.clock(options.clock)
        if rules := labels.house_rules(options.rules):
            lines.append(f"**{' · '.join(rules)}**")
        if options.hints:
            lines.append(_("Hints are allowed, but a win with a hint earns no rating."))
        return lines

    def terms(self, options: CheckersOptions, host: str) -> list[str]:
        order = N_("{name} moves first.") if options.first else N_("{name} moves last.")
        lines = [_(order, name=host), *self.rules(options)]
        if options.players > 2:
            level = match_text.level(options.level)
            lines.append(_("Bullhop ({level}) will fill any empty seats.", level=level))
        return lines

    def seat_marks(self, options: CheckersOptions) -> list[str]:
        return [f"{LOOKS[seat].emoji} {LOOKS[seat].symbol}" for seat in SEATING[options.players]]

    def topic(self, state: CheckersState) -> Action:
        return AboutCheckers(state.row.id, state.pick.hole if state.pick else -1)

    def stats(self, tallies: Mapping[str, Tally]) -> list[str]:
        return [
            f"`{match_text.level(level):<8}` {_record(tallies[level_tally(level)])}"
            for level in LEVELS
            if level_tally(level) in tallies
        ]


def private_board(display: Display, state: CheckersState) -> Card:
    """Return the board without its controls, for one person's eyes."""
    scene = Scene(state.game.position, state.last_round, viewpoint=state.viewpoint)
    return _legend(display, state) + draw_board(display, scene)


def refused_move(display: Display, state: CheckersState, reason: str) -> Card:
    """Explain an illegal move, with a board that shows the names of the holes."""
    if not is_text(display):
        display = replace(display, preferences=DisplayPreferences(board=BoardStyle.COORDINATES))
    scene = Scene(state.game.position, viewpoint=state.viewpoint)
    return cards.notice(reason) + draw_board(display, scene)


def hint_card(display: Display, state: CheckersState, move: Move) -> Card:
    position = state.game.position
    marks = dict(zip(move, taps_for(state.game, move), strict=True))
    path = position.checked_path(move)
    scene = Scene(position, marks=marks, suggestion=path, viewpoint=state.viewpoint)
    if state.settings.is_practice:
        cost = ""
    elif len(state.row.seats) == 1:
        cost = _("This game no longer counts for your personal best.")
    else:
        cost = _("You won't gain rating if you win, but a loss still counts.")
    return Card([cards.text(advice(state.game, move), small(cost))]) + draw_board(display, scene)


def _board(display: Display, state: CheckersState) -> Card:
    row, game, seat = state.row, state.game, state.seat_to_move
    scene = Scene(game.position, state.last_round, viewpoint=state.viewpoint, is_over=not seat)
    if seat is None:
        return draw_board(display, scene) + result(state)
    if state.bot_to_move:
        return draw_board(display, scene) + cards.notice(match_text.thinking())

    taps = TapGame(row.id, row.revision)
    board = TwoTapBoard(display, game, taps, state.pick, display.preferences.shortcuts)
    if state.certain_winner:
        your_move = _("**Your move. Finish** skips to the end.")
    else:
        your_move = _("**Your move,** {name}. Pick a marble.", name=match_text.name(row, seat))
    lines = [remark(state), board.prompt(your_move)]
    deadline = match_text.deadline(row) if state.shows_deadline else ""
    below = [cards.text(*lines, *_first_turn_tips(display, state), deadline)]
    if state.may_change_level:
        below.append(level_menu(state))
    below += board.controls(_other_buttons(state))
    return board.picture(scene) + Card(below) + undo_request(state)


def _first_turn_tips(display: Display, state: CheckersState) -> list[str]:
    if len(state.game.turns) >= len(state.row.seats):
        return []
    tips = [_("Green buttons make a move in one tap.")] * display.preferences.shortcuts
    if len(state.row.seats) == 1:
        tips.append(_("Step or hop to the far corner, in as few moves as you can."))
    else:
        tips.append(_("Marbles left behind fill your rival's goal."))
    return list(map(small, tips))


def _record(tally: Tally) -> str:
    if tally.drawn:
        return _(
            "{won} won, {lost} lost, {drawn} drawn",
            won=tally.won,
            lost=tally.lost,
            drawn=tally.drawn,
        )
    return _("{won} won, {lost} lost", won=tally.won, lost=tally.lost)


_HEADINGS = ("⬆️", "↗️", "↘️", "⬇️", "↙️", "↖️")
"""The direction of travel from each corner, clockwise from the bottom."""


def _legend(display: Display, state: CheckersState) -> Card:
    seats, notes = list(state.row.seats), labels.house_rules(state.settings.rules)
    if state.row.ending and len(seats) > 2:
        seats.sort(key=lambda seat: seat.rank or 0)
    if state.settings.is_practice:
        notes.insert(0, _("Unrated practice"))
    elif any(seat.level == AUTO for seat in seats):
        notes.insert(0, describe_strength(state.settings.strength))
    bots = [seat for seat in seats if seat.user_id is None]
    if len(bots) > 2 and not state.row.ending:  # a line each would not fit a phone's screen
        lines = [_line(display, state, seat) for seat in seats if seat not in bots]
        lines.append(_bots_line(display, state, bots))
    else:
        lines = [_line(display, state, seat) for seat in seats]
    return Card([cards.text(*lines, small(" · ".join(notes)), _last_moves(display, state))])


def _line(display: Display, state: CheckersState, seat: Seat) -> str:
    row, position = state.row, state.game.position
    name = match_text.name(row, seat)
    if seat.user_id is not None and seat.level:
        name = _("Bot for {name}", name=name)

    who = f"{side(display, seat.number)} {name}"
    if row.ending and seat.rank and len(row.seats) > 2:
        return f"{who} · **{ordinal(seat.rank)}**"
    if state.has_finished(seat):
        return f"{who} 🏁 **{ordinal(1 + position.finished.index(seat.number))}**"
    if position.has_won(seat.number):
        return f"{who} 🏁"
    heading = _HEADINGS[(seat.number - viewpoint(display, state.viewpoint)) % len(_HEADINGS)]
    to_go = ngettext("{count} step to go", "{count} steps to go", position.distance(seat.number))
    if len(row.seats) == 1:
        to_go += " · " + ngettext("{count} move", "{count} moves", len(state.game.turns))
    return f"{who} {heading} {to_go}"


def _bots_line(display: Display, state: CheckersState, bots: Sequence[Seat]) -> str:
    entries = [_("Bot ({level})", level=match_text.level(state.settings.level))]
    for bot in bots:
        to_go = "🏁" if state.has_finished(bot) else state.game.position.distance(bot.number)
        entries.append(f"{side(display, bot.number)} {to_go}".replace(" ", "\u00a0"))
    return " · ".join(entries)


def _last_moves(display: Display, state: CheckersState) -> str:
    """Return the last round by the names of its holes, for a board that shows them."""
    if not names_holes(display):
        return ""
    turns = state.last_round
    return small(" ".join(f"{LOOKS[turn.player].emoji}\u00a0`{turn.move}`" for turn in turns))


def _other_buttons(state: CheckersState) -> list[Button]:
    """Return Resign, Undo or a newcomer's Learn, and Hint or Finish."""
    row = state.row
    may_undo = _has_moved(state) or state.is_between_people
    buttons = [
        AskResign(row.id).button(_("Resign") if len(row.seats) > 1 else _("Give up")),
        AskUndo(row.id, row.revision).button(_("Undo"), disabled=not may_undo),
    ]
    if state.game.position.turn in state.settings.newcomers and not _has_moved(state):
        buttons[1] = StartLesson(1).button(_("Learn"))
    if state.certain_winner:
        buttons.append(FinishRace(row.id, row.revision).button(_("Finish")))
    elif state.allows_hints:
        buttons.append(AskHint(row.id).button(_("Hint")))
    return buttons


def _has_moved(state: CheckersState) -> bool:
    return any(turn.player == state.game.position.turn for turn in state.game.turns)
