"""A checkers table: who is playing, the board, and the controls."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.sessions.table import Table
from bot.store.games import Ending, Seat
from bot.views import cards
from bot.views.actions import MakeMove, PickMarble, PutBack, StartCheckers, StopCheckers
from bot.views.cards import Card, Item, Upload, mention
from bot.views.marks import hole_marks, marble_marks
from engine.checkers.board import NAMES, Hole
from engine.checkers.game import STALL_ROUNDS, Turn
from engine.checkers.levels import Level
from engine.checkers.notation import write_path
from render.board import Scene, board_png
from render.text import board_text, initial
from render.theme import LOOKS

_HOLES_ON_A_PAGE = 20


class Pick(NamedTuple):
    """Half a move: the marble, and which page of its holes is showing."""

    hole: Hole
    page: int = 0


def board(table: Table, pick: Pick | None = None, *, may_attach: bool = True) -> Card:
    as_text = table.settings.as_text or not may_attach
    position = table.game.position
    if table.record.ending:
        scene = Scene(position, _last_round(table))
        below = [cards.text(_result(table)), *cards.rows([_play_again(table)])]
    elif table.bot_to_move:
        scene = Scene(position, _last_round(table))
        below = [cards.text("Bullhop is thinking…")]
    elif pick:
        scene = Scene(position, marks=hole_marks(position, pick.hole), picked=pick.hole)
        below = _hole_controls(table, scene, pick, as_text)
    else:
        marks = marble_marks(position)
        movable = {hole: mark for hole, mark in marks.items() if position.paths_from(hole)}
        scene = Scene(position, _last_round(table), movable)
        below = _marble_controls(table, scene, as_text)

    legend = cards.text(*(_legend_line(table, seat, as_text) for seat in table.record.seats))
    if as_text:
        return Card([legend, cards.text("```", board_text(scene), "```"), *below])
    upload = Upload("board.png", board_png(scene))
    return Card([legend, cards.picture(upload, _alt_text(scene)), *below], [upload])


def confirm_stop(table: Table, user_id: int) -> Card:
    question = "Resign this game?" if table.seat_of(user_id) else "End this game with no result?"
    return cards.confirmation(question, StopCheckers(table.record.id))


def _marble_controls(table: Table, scene: Scene, as_text: bool) -> list[Item]:
    record = table.record
    buttons = [
        PickMarble(record.id, record.revision, hole).button(
            _label(mark, hole, as_text), ButtonStyle.primary, disabled=hole not in scene.marks
        )
        for hole, mark in marble_marks(scene.position).items()
    ]
    prompt = f"**Your move,** {_name(table.to_move)}. Pick a marble."
    return [cards.text(prompt), *cards.rows(buttons)]


def _hole_controls(table: Table, scene: Scene, pick: Pick, as_text: bool) -> list[Item]:
    game, revision = table.record.id, table.record.revision
    holes = [
        MakeMove(game, revision, pick.hole, end).button(
            _label(mark, end, as_text), ButtonStyle.success
        )
        for end, mark in scene.marks.items()
    ]
    first = pick.page * _HOLES_ON_A_PAGE
    ways = [PutBack(game, revision).button("Back")]
    if pick.page:
        ways.append(PickMarble(game, revision, pick.hole, pick.page - 1).button("Previous"))
    if len(holes) > first + _HOLES_ON_A_PAGE:
        ways.append(PickMarble(game, revision, pick.hole, pick.page + 1).button("More"))
    prompt = f"**Where to?** Pick a {'marked' if as_text else 'yellow'} hole."
    page = holes[first : first + _HOLES_ON_A_PAGE]
    return [cards.text(prompt), *cards.rows(page), *cards.rows(ways)]


def _label(mark: str, hole: Hole, as_text: bool) -> str:
    return f"{mark} {NAMES[hole]}" if as_text else mark


def _last_round(table: Table) -> tuple[Turn, ...]:
    return table.game.turns[-len(table.record.seats) :]


def _legend_line(table: Table, seat: Seat, as_text: bool) -> str:
    look = LOOKS[seat.number]
    sign = f"`{initial(seat.number)}`" if as_text else look.symbol
    line = f"{look.emoji} {sign} {_name(seat)} · {table.game.position.distance(seat.number)} to go"
    moves = [turn.move for turn in _last_round(table) if turn.player == seat.number]
    return f"{line} · `{moves[-1]}`" if moves else line


def _name(seat: Seat) -> str:
    return mention(seat.user_id) if seat.user_id else f"Bullhop ({seat.level})"


def _result(table: Table) -> str:
    record = table.record
    if record.ending is Ending.STOPPED:
        return "### Game stopped"
    winners = [seat for seat in record.seats if seat.rank == 1]
    headline = f"### 🏆 {_name(winners[0])} wins" if len(winners) == 1 else "### 🤝 A draw"
    if record.ending is Ending.STALLED:
        reason = f"Nobody got any closer in {STALL_ROUNDS} rounds, so the distance left decides."
    elif record.ending is Ending.RESIGNED:
        reason = f"{_name(max(record.seats, key=lambda seat: seat.rank or 0))} resigned."
    else:
        moves = sum(turn.player == winners[0].number for turn in table.game.turns)
        reason = f"The goal is full after {cards.count(moves, 'move')}."
    return f"{headline}\n{reason}"


def _play_again(table: Table) -> cards.Button:
    [level] = (Level(seat.level) for seat in table.record.seats if seat.level)
    again = StartCheckers(level, table.settings.corners, first=table.settings.first == 1)
    return again.button("Play again", ButtonStyle.success)


def _alt_text(scene: Scene) -> str:
    position = scene.position
    sentences = ["A Chinese checkers board."]
    if scene.picked is not None:
        holes = ", ".join(f"{mark} {NAMES[hole]}" for hole, mark in scene.marks.items())
        sentences.append(f"The marble on {NAMES[scene.picked]} can reach: {holes}.")
    for player in position.players:
        marbles = ", ".join(
            f"{scene.marks.get(hole, '')} {NAMES[hole]}".strip()
            for hole in position.marbles(player)
        )
        sentences.append(f"{LOOKS[player].name}: {marbles}.")
    sentences += [
        f"{LOOKS[turn.player].name} played {write_path(turn.path)}." for turn in scene.trails
    ]
    return " ".join(sentences)[:1024]
