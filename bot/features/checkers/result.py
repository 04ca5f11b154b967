"""The end of a checkers card: who won and by how much, the record, and what to do next."""

from discord import SelectOption

from bot.core.i18n import _, ngettext
from bot.features.checkers import labels
from bot.features.checkers.actions import PickLevel, Replay, ReviewCheckers
from bot.features.checkers.labels import LEVEL_CHOICES
from bot.features.checkers.options import AUTO, LEVELS
from bot.features.checkers.state import CheckersState, Record
from bot.games.state import Ending
from bot.ui import cards
from bot.ui.cards import Card, Item, heading, small
from bot.ui.games import match_text
from engine.checkers.game import STALL_ROUNDS
from engine.checkers.levels import Level
from engine.checkers.strength import lead_over_average_rival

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
    if state.settings.is_practice:
        lines.append(small(_("This is practice, so it doesn't count.")))
    elif state.record:
        lines += _record(state, state.record)
    words = cards.text(*lines, *match_text.ratings(row))
    return Card([words, *cards.rows(buttons), *levels])


def _record(state: CheckersState, record: Record) -> list[str]:
    row, (own, rival) = state.row, state.row.seats
    score = _(
        "Score: {name} {won}, {rival} {lost}",
        name=match_text.name(row, own),
        rival=match_text.name(row, rival),
        won=f"**{record.won}**",
        lost=f"**{record.lost}**",
    )
    if state.is_between_people:
        return [score]
    best = record.fewest_moves
    return [
        score,
        ngettext("Your fastest win: {count} move", "Your fastest win: {count} moves", best)
        if best
        else "",
        "➡️ " + _next_step(state, record),
    ]


def _next_step(state: CheckersState, record: Record) -> str:
    level, has_won = state.settings.level, state.row.seats[0].rank == 1
    stage, next_stage = map(labels.stage, (state.settings.strength, record.next_strength))
    if level == AUTO and next_stage > stage:
        return _("Rematch? I'll go up from stage {old} to {new}.", old=stage, new=next_stage)
    if level == AUTO and next_stage < stage:
        return _("Rematch? I'll go easier: stage {new}.", new=next_stage)
    if not has_won:
        return _("Tap Review to see what went wrong.")
    if level == AUTO:
        return _("Rematch? I'll stay at stage {new}.", new=next_stage)
    if level is Level.MASTER:
        return _("You beat my top level! Try challenging a friend.")
    return _("Ready for more? Pick a harder level below.")


def _reason(state: CheckersState) -> str:
    game = state.game
    if game.outcome is None:
        return ""
    if state.row.ending is Ending.STALLED:
        return _(
            "Nobody made progress for {rounds} rounds, so whoever is closest to their goal wins.",
            rounds=STALL_ROUNDS,
        )
    finisher = min(game.outcome.ranks, key=game.outcome.ranks.__getitem__)
    moves = sum(turn.player == finisher for turn in game.turns)
    if len(state.row.seats) == 2:
        how = ngettext(
            "Finished in {moves}, {count} step ahead.",
            "Finished in {moves}, {count} steps ahead.",
            lead_over_average_rival(game.position, finisher),
            moves=ngettext("{count} move", "{count} moves", moves),
        )
    else:
        how = ngettext(
            "{colour}'s goal is full after {count} move.",
            "{colour}'s goal is full after {count} moves.",
            moves,
            colour=labels.colour(finisher),
        )
    if (seat := state.seat(finisher)).rank != 1:
        name = match_text.name(state.row, seat)
        return how + " " + _("But {name} had left, so the next player wins.", name=name)
    if game.position.distance(finisher):
        return how + " " + _("An opponent's marbles left in the goal count towards filling it.")
    return how


def _crossing(state: CheckersState) -> list[str]:
    ending, moves = state.row.ending, len(state.game.turns)
    if ending is not Ending.WON:
        stalled = _("No progress in {moves} moves.", moves=STALL_ROUNDS)
        return [heading(_("Game over")), stalled if ending is Ending.STALLED else ""]
    across = heading(
        "🏁 " + ngettext("Finished in {count} move", "Finished in {count} moves", moves)
    )
    if not state.has_record:
        return [across]
    if extra := moves - SHORTEST_CROSSING:
        return [
            across,
            _("{extra} more than the record of {record}.", extra=extra, record=SHORTEST_CROSSING),
        ]
    return [across, _("That equals the record of {record}.", record=SHORTEST_CROSSING)]


def level_menu(state: CheckersState) -> Item:
    levels = [level for level in LEVELS if level is not Level.CLASSIC or len(state.row.seats) == 2]
    options = [SelectOption(label=_(LEVEL_CHOICES[level]), value=str(level)) for level in levels]
    placeholder = _("Play again at another level") if state.row.ending else _("Change the level")
    return cards.menu(PickLevel(state.row.id), options, placeholder)
