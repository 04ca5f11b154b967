"""A race: one public card of counts and times, and each racer's own clues."""

from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _, ngettext
from bot.features.bulls.actions import InRace, ReviewGuesses
from bot.features.bulls.race import MOST_GUESSES, MOST_RACERS
from bot.features.bulls.state import Race, Racer
from bot.features.bulls.views.clues import (
    clue_lines,
    code,
    code_form,
    describe,
    guesses,
    meaning,
    tracker,
)
from bot.features.bulls.views.keypad import guess_controls
from bot.features.bulls.views.shared import solved_in
from bot.games.rows import Ending
from bot.ui import cards, match_text
from bot.ui.cards import Button, Card, Form, heading, small
from bot.ui.custom_id import Action
from bot.ui.game_view import GameView
from engine.errors import N_


class RaceView(GameView[Race]):
    emoji = "🏁"
    title = N_("Race")

    def card(self, state: Race, *, may_attach: bool) -> Card:  # noqa: ARG002
        row = state.row
        if row.ending and not state.settings.has_begun:
            return cards.notice(small(f"{self.emoji} {_('The race closed without starting.')}"))
        if row.ending:
            colour, top = cards.GREEN if row.ending is Ending.WON else cards.GREY, _result(state)
        else:
            colour = cards.BLUE if state.settings.has_begun else cards.GOLD
            top = [heading(self.name), *_terms(state)]
        texts = cards.ruled([cards.text(*top), cards.text(*_field(state))])
        return Card([cards.panel(colour, *texts, *cards.rows(_buttons(state)))])

    def stop_question(self, state: Race, user_id: int) -> str:
        return (
            _("Leave this race?") if state.seat_of(user_id) else _("End this game with no result?")
        )

    def review(self, state: Race) -> Action:
        return ReviewGuesses(state.row.id)


def own_clues(race: Race, racer: Racer, pegs: str = "") -> Card:
    variant = race.settings.variant
    rows = clue_lines(variant, racer.clues, MOST_GUESSES)
    if racer.seconds is not None:
        figures = f"{_time(racer.seconds)} · {_('par {par}', par=race.settings.par)}"
        top = cards.text(heading(f"🎉 {solved_in(len(racer.clues))}"), figures)
        return Card([cards.panel(cards.GREEN, *cards.ruled([top, cards.text(*rows)]))])
    top = cards.text(heading(f"🏁 {_('Your guesses')}"), *meaning(variant.mode))
    if racer.is_done:
        below, controls = [_("That was your last guess.")], []
    else:
        below = [*tracker(variant, racer.clues), match_text.deadline(race.row)]
        controls = guess_controls(variant, pegs, partial(InRace, race.row.id, "guess"))
    texts = cards.ruled([top, *(cards.text(*lines) for lines in (rows, below) if lines)])
    return Card([cards.panel(cards.BLUE, *texts, *controls)])


def guess_form(race: Race, racer: Racer) -> Form:
    action = InRace(race.row.id, "guessed")
    return code_form(action, _("Your guess"), race.settings.variant, racer.clues)


def _terms(race: Race) -> list[str]:
    row, settings = race.row, race.settings
    lines = [
        _("One secret for everyone: {description}.", description=describe(settings.variant)),
        _("Fewest guesses wins, then time. Only you see yours."),
    ]
    if settings.has_begun:
        return [*lines, match_text.deadline(row)]
    waiting = ngettext(
        "{host} starts it, and it lasts {count} minute",
        "{host} starts it, and it lasts {count} minutes",
        settings.minutes,
        host=row.name(row.started_by),
    )
    return [*lines, small(waiting)]


def _result(race: Race) -> list[str]:
    row, settings = race.row, race.settings
    verdict = (
        heading(f"🏁 {_('Nobody found it')}")
        if row.ending is Ending.TIMED_OUT
        else match_text.verdict(row)
    )
    secret = _("The secret was {secret}.", secret=code(settings.variant, settings.secret))
    return [verdict, secret, small(_("Par, my own count: {par}", par=settings.par))]


def _field(race: Race) -> list[str]:
    row = race.row
    if not race.settings.has_begun:
        return [", ".join(row.name(seat.user_id) for seat in row.seats)]
    lines = []
    for place, racer in enumerate(race.standings, start=1):
        line = f"{row.name(racer.seat.user_id)} · {guesses(len(racer.clues))}"
        if racer.seconds is None:
            lines.append(f"{'✖️' if racer.is_done or row.ending else '🤔'} {line}")
        else:
            lines.append(f"{cards.medal(place)} **{line}** · {_time(racer.seconds)}")
    return lines


def _buttons(race: Race) -> list[Button]:
    row = race.row
    step = partial(InRace, row.id)
    if row.ending:
        review = ReviewGuesses(row.id).button(_("Review"), disabled=not row.moves)
        return [step("again").button(_("Next round"), ButtonStyle.success), review]
    is_full = len(row.seats) == MOST_RACERS
    if race.settings.has_begun:
        guess = step("guess").button(_("Guess"), ButtonStyle.primary)
        return [guess, step("join").button(_("Join"), disabled=is_full)]
    return [
        step("join").button(_("Join"), ButtonStyle.primary, disabled=is_full),
        step("leave").button(_("Leave")),
        step("start").button(_("Start"), ButtonStyle.success),
    ]


def _time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
