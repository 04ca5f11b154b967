"""`/bulls race`: one public card of counts and times, and each racer's private clues."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from cachetools import LRUCache
from discord import ButtonStyle, app_commands

from bot.core.i18n import _, duration, ngettext, use_language
from bot.core.markup import mention
from bot.core.request import Request
from bot.core.servers import server_of
from bot.features.bulls.actions import OpenNotes, ReviewGuesses
from bot.features.bulls.clues import (
    clue_lines,
    code,
    code_form,
    describe,
    guesses,
    meaning,
    notes_lines,
    solved_in,
    solver_needed,
)
from bot.features.bulls.inputs import Length, guess_controls, variant_options
from bot.features.bulls.notes_service import NO_NOTES, Notes, NotesService
from bot.features.bulls.options import requested_variant
from bot.features.bulls.race_service import (
    MAX_GUESSES,
    MAX_RACERS,
    Race,
    RaceOptions,
    Racer,
    RaceService,
)
from bot.features.bulls.shared import GameReplacer
from bot.games.service import StaleAction, seat_of
from bot.games.state import Ending
from bot.ui import cards
from bot.ui.actions import Action, GameId
from bot.ui.cards import Button, Card, Display, Item, PlainText, heading, small
from bot.ui.context import Cog
from bot.ui.games import match_text
from bot.ui.games.view import SeatedView
from bot.ui.receiving.inputs import form_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.bulls.codes import Mode, Variant
from engine.errors import N_


class ReplaceWithRace(Action, tag="racing"):
    options: RaceOptions
    replacing: GameId


class JoinRace(Action, tag="race-join"):
    game: GameId


class GuessInRace(Action, tag="race-guess"):
    """Opens the form for a guess and receives it, or adds a peg on the keypad."""

    game: GameId
    pegs: str = ""


class NextRound(Action, tag="race-again"):
    game: GameId
    replacing: GameId = 0
    """The shared game to end first, once that has been confirmed."""


_MAX_ABOVE_TOTALS = 10
"""Result lines shown with the totals. Two lists of 25 names might not fit in a message."""


class RaceView(SeatedView[Race, RaceOptions]):
    emoji = "🏁"
    title = N_("Race")
    review = ReviewGuesses

    def card(self, display: Display, state: Race) -> Card:
        row, earlier = state.row, len(state.settings.earlier_rounds)
        if row.ending:
            top = _result(state)
        else:
            round_name = _("Round {number}", number=earlier + 1)
            title = f"{self.name} · {round_name}" if earlier else self.name
            top = [heading(title), *_terms(state.settings.variant), match_text.deadline(row)]
        colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(row.ending, cards.GREY)
        totals = _total_lines(state)
        racers = _racer_lines(state)[:_MAX_ABOVE_TOTALS] if totals else _racer_lines(state)
        texts = cards.sections(top, racers, totals)
        return Card([cards.panel(colour, *texts, *cards.rows(_buttons(state)))])

    def rules(self, options: RaceOptions) -> list[str]:
        lasts = _(
            "Each race lasts {time} at most.", time=duration(timedelta(minutes=options.minutes))
        )
        return [*_terms(options.variant), lasts]

    def lobby(self, options: RaceOptions, names: Sequence[str], _closes_at: datetime) -> list[Item]:
        waiting = ngettext(
            "{host} can start the race. It lasts {count} minute.",
            "{host} can start the race. It lasts {count} minutes.",
            options.minutes,
            host=names[0],
        )
        top = [heading(self.name), *_terms(options.variant), small(waiting)]
        return cards.sections(top, [", ".join(names)])

    def stop_question(self, state: Race, user_id: int) -> str:
        if state.seat_of(user_id):
            return _("Leave this race?")
        return _("End this game with no result?")


def call_to_next_round(race: Race) -> PlainText:
    """Make the notification for the racers who were entered by someone else's Next round."""
    others = [seat.user_id for seat in race.row.seats[1:] if seat.user_id]
    text = _("The next round has started, and you're in it.")
    return PlainText(" ".join([RaceView.emoji, text, *map(mention, others)]), others)


def too_late(race: Race) -> Card:
    words = cards.text(_("The race is over, so that guess did not count."), *_result(race))
    return Card([words, cards.text(race.row.link)])


def own_clues(race: Race, racer: Racer, notes: Notes, pegs: str = "") -> Card:
    variant = race.settings.variant
    rows = clue_lines(variant, racer.clues, MAX_GUESSES, NO_NOTES if racer.is_done else notes)
    if racer.seconds is not None:
        figures = f"{_time(racer.seconds)} · {_('Bullhop took {par}', par=race.settings.par)}"
        top = [heading(f"🎉 {solved_in(len(racer.clues))}"), figures]
        if racer.is_lucky:
            top.append("🍀 " + _("Lucky! Solving it on the first guess isn't ranked."))
        return Card([cards.panel(cards.GREEN, *cards.sections(top, rows))])

    if racer.is_done:
        below, controls = [_("That was your last guess.")], []
    else:
        below = [*notes_lines(variant, notes), match_text.deadline(race.row)]
        open_notes = OpenNotes(race.row.id).button(_("Notes"))
        controls = guess_controls(variant, pegs, partial(GuessInRace, race.row.id), open_notes)
    texts = cards.sections(
        [heading(f"🏁 {_('Your guesses')}"), *meaning(variant.mode)], rows, below
    )
    return Card([cards.panel(cards.BLUE, *texts, *controls)])


def _terms(variant: Variant) -> list[str]:
    return [
        _("One secret for everyone: {description}.", description=describe(variant)),
        _("Fewest guesses wins, then fastest time. Your guesses are private."),
    ]


def _result(race: Race) -> list[str]:
    row, settings = race.row, race.settings
    if row.ending is not Ending.TIMED_OUT:
        verdict = match_text.verdict(row)
    elif any(racer.is_lucky for racer in race.standings):
        verdict = heading(f"🏁 {_('No winner')}")
    else:
        verdict = heading(f"🏁 {_('Nobody found it')}")
    secret = _("The secret was {secret}.", secret=code(settings.variant, settings.secret))
    return [verdict, secret, small(solver_needed(settings.par))]


def _racer_lines(race: Race) -> list[str]:
    row, lines = race.row, []
    for place, racer in enumerate(race.standings, start=1):
        line = f"{row.name(racer.seat.user_id)} · {guesses(len(racer.clues))}"
        if racer.seconds is None:
            lines.append(f"{'✖️' if racer.is_done or row.ending else '🤔'} {line}")
        elif racer.is_lucky:
            lines.append(f"🍀 {line} · {_('lucky')}")
        else:
            lines.append(f"{cards.medal(place)} **{line}** · {_time(racer.seconds)}")
    return lines


def _total_lines(race: Race) -> list[str]:
    if not race.settings.totals:
        return []
    rounds = len(race.settings.earlier_rounds) + 1
    title = ngettext("Points after {count} round", "Points after {count} rounds", rounds)
    lines = [match_text.total_line(race.row, total) for total in race.settings.totals]
    return [f"**{title}**", *lines]


def _buttons(race: Race) -> list[Button]:
    row = race.row
    if row.ending:
        review = ReviewGuesses(row.id).button(_("Review"), disabled=not row.moves)
        again = NextRound(row.id).button(_("Next round"), ButtonStyle.success)
        return [again, review] if race.settings.has_next_round else [review]
    return [
        GuessInRace(row.id).button(_("Guess"), ButtonStyle.primary),
        JoinRace(row.id).button(_("Join"), disabled=len(row.seats) == MAX_RACERS),
    ]


def _time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


@dataclass
class RaceCog(Cog):
    races: RaceService
    replacer: GameReplacer
    notes: NotesService

    def __post_init__(self) -> None:
        super().__post_init__()
        self._told_it_is_over = LRUCache[tuple[int, int], bool](10_000)

    @command("Race up to 25 people to the same secret")
    @app_commands.describe(minutes=N_("How long it lasts (default 5)"))
    @variant_options
    async def race(
        self,
        reply: InteractionReply,
        mode: str | None = None,
        length: Length = 4,
        language: str | None = None,
        minutes: app_commands.Range[int, 1, 30] = 5,
    ) -> None:
        server_of(reply.request)
        variant = requested_variant(await self.settings.get(reply.request), mode, language, length)
        await self.start(reply, RaceOptions(variant=variant, minutes=minutes))

    async def start(self, reply: InteractionReply, options: RaceOptions) -> None:
        """Open a race's lobby, or ask first if that would end a shared game."""
        options.check()
        if not await self.replacer.confirm_if_occupied(reply, partial(ReplaceWithRace, options)):
            await self.starter.propose(reply, options)

    async def takes(self, reply: InteractionReply, text: str) -> bool:
        """Handle a racer's `/guess`, and return whether it was one."""
        race = await self.races.joined(reply.request)
        if race is None or (race.row.id, reply.request.user_id) in self._told_it_is_over:
            return False
        await self._guess(reply, race.row.id, text)
        return True

    async def stop_taking(self, request: Request, text: str) -> None:
        """Do nothing, since a race has the channel's slot to itself."""

    @handles(ReplaceWithRace)
    async def on_replace(self, reply: InteractionReply, action: ReplaceWithRace) -> None:
        await self.replacer.end(reply, action.replacing)
        await self.starter.propose(reply, action.options)

    @handles(JoinRace)
    async def on_join(self, reply: InteractionReply, action: JoinRace) -> None:
        await self.presenter.update(reply, await self.races.join(reply.request, action.game))

    @handles(GuessInRace)
    async def on_guess(self, reply: InteractionReply, action: GuessInRace) -> None:
        if reply.is_submission:
            await self._guess(reply, action.game, form_text(reply))
            return
        race, racer = await self.races.racing(reply.request, action.game)
        variant = race.settings.variant
        notes = await self.notes.get(reply.request.user_id, action.game)
        if len(action.pegs) == variant.length:
            await self._guess(reply, action.game, action.pegs)
        elif variant.mode is Mode.COLOURS:
            await reply.privately(own_clues(race, racer, notes, action.pegs))
        else:
            await reply.ask(code_form(action, _("Your guess"), variant, racer.clues, notes))

    @handles(NextRound)
    async def on_next_round(self, reply: InteractionReply, action: NextRound) -> None:
        last = await self.races.get(action.game)
        if action.replacing:
            await self.replacer.end(reply, action.replacing)
        elif await self.replacer.confirm_if_occupied(reply, partial(NextRound, action.game)):
            return
        options, others = self.races.next_round(reply.request, last)
        if not others:
            await self.starter.propose(reply, options)
            return
        race = await self.races.start(reply.request, options, others)
        await self.presenter.post(reply, race)
        if len(race.row.seats) > 1:  # the others may have been barred since
            with use_language(race.row.language):
                await reply.send(call_to_next_round(race))

    async def _guess(self, reply: InteractionReply, game_id: int, text: str) -> None:
        try:
            race = await self.races.guess(reply.request, game_id, text)
        except StaleAction:
            self._told_it_is_over[game_id, reply.request.user_id] = True
            await reply.privately(too_late(await self.races.get(game_id)))
            return
        self.presenter.refresh_soon(game_id)
        notes = await self.notes.get(reply.request.user_id, game_id)
        await reply.privately(own_clues(race, race.racer(seat_of(reply.request, race)), notes))
