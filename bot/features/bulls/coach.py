"""`/bulls hint` and `/bulls review`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from bot.core.i18n import _, ngettext, number, percent, use_language
from bot.features.bulls.actions import AboutGuessing, PageReview, ReviewGuesses, TakeHint
from bot.features.bulls.clues import clue_line, code, guesses, solver_needed, symbol, written
from bot.features.bulls.duel_service import Duel
from bot.features.bulls.options import BULLS
from bot.features.bulls.race_service import Race
from bot.features.bulls.shared_service import SharedGame, SharedGameService
from bot.games.state import GameState, Seat
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.background import logging_errors
from bot.ui.cards import Card, heading, small
from bot.ui.context import Cog
from bot.ui.games import match_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.bulls import coach
from engine.bulls.coach import Hint, Review
from engine.bulls.codes import Clue, Variant
from engine.errors import Refusal

_GUESSES_ON_A_PAGE = 8
_NEAR_PERFECT = 0.995
_NOTABLE_LUCK = 1.0
"""In bits. One bit leaves twice or half as many candidates as expected."""


def hint_card(game: SharedGame, advice: Hint, grade: int, user_id: int) -> Card:
    variant = game.settings.variant
    nudges = [
        ngettext(
            "{count} possible secret is left.",
            "{count} possible secrets are left.",
            advice.candidates,
        ),
        _("The secret has no {symbol}.", symbol=f"**{symbol(variant, advice.ruled_out)}**")
        if advice.ruled_out
        else _("Nothing can be ruled out yet."),
        _("A good guess now is {guess}.", guess=code(variant, advice.guess)),
    ]
    more = [TakeHint(game.row.id).button(_("Another hint"))] if grade < game.hint_grades else []
    footer = _(
        "Hint {grade} of {grades}, taken by {name}. This game won't count for the target or the "
        "leaderboard.",
        grade=grade,
        grades=game.hint_grades,
        name=game.row.name(user_id),
    )
    return cards.notice(f"💡 {nudges[grade - 1]}\n{small(footer)}", *more)


def review_card(
    whole: Review,
    page: int,
    to_page: Callable[[int], Action],
    player: str = "",
    guessers: Sequence[str] = (),
) -> Card:
    """Make one page of a review. It names its one `player`, or else who made each guess."""
    first = page * _GUESSES_ON_A_PAGE
    rows = range(len(whole.guesses))[first : first + _GUESSES_ON_A_PAGE]
    title = " · ".join(filter(None, [f"🎓 {_('Review')}", player]))
    lines = [
        line for row in rows for line in _comment(whole, row, guessers[row] if guessers else "")
    ]
    turns = cards.page_buttons(to_page, page, has_more=rows.stop < len(whole.guesses))
    path = " → ".join(code(whole.variant, clue.guess) for clue in whole.solver)
    ours = f"{solver_needed(len(whole.solver))} {path}"
    top = [heading(title), _unsolved(whole), *_summary(whole)]
    return Card([cards.panel(cards.BLUE, *cards.sections(top, lines, [ours]), *turns)])


def _unsolved(whole: Review) -> str:
    secret = whole.solver[-1].guess
    if whole.guesses[-1].clue.guess == secret:
        return ""
    return _("Not solved. The secret was {secret}.", secret=code(whole.variant, secret))


def _summary(whole: Review) -> list[str]:
    skill = percent(fmean(guess.skill for guess in whole.guesses))
    luck = sum(guess.luck for guess in whole.guesses)
    if abs(luck) < _NOTABLE_LUCK:
        fortune = _("**average** luck")
    else:
        fortune = _("**good** luck") if luck > 0 else _("**bad** luck")
    meaning = _(
        "Skill compares each guess with the best one available. Luck is whether its clue revealed "
        "more or less than expected."
    )
    figures = [guesses(len(whole.guesses)), _("**{share}** skill", share=skill), fortune]
    return [" · ".join(figures), small(meaning)]


def _comment(whole: Review, row: int, guesser: str) -> list[str]:
    variant, guess = whole.variant, whole.guesses[row]
    remarks = [
        f"{number(guess.before)} → {number(guess.after)}",
        _("skill {share}", share=percent(guess.skill)),
    ]
    if guess.skill < _NEAR_PERFECT:
        remarks.append(_("best was {guess}", guess=written(variant, guess.best_guess)))
    if abs(guess.luck) >= _NOTABLE_LUCK:
        remarks.append(_("lucky") if guess.luck > 0 else _("unlucky"))
    if guess.contradicts is not None:
        remarks.append(_("contradicts clue {number}", number=guess.contradicts + 1))
    return [clue_line(variant, guess.clue, guesser), small(f"#{row + 1} · {' · '.join(remarks)}")]


async def review_for(
    cog: Cog, user_id: int, variant: Variant, secret: str, clues: Sequence[Clue]
) -> Review:
    """Review some guesses, as one person's long job."""
    if not clues:
        raise Refusal("There are no guesses to review.")
    with cog.long_jobs.one_for(user_id):
        tried = [clue.guess for clue in clues]
        return await cog.workers.long_running.run(coach.review, variant, secret, tried)


@dataclass
class CoachCog(Cog):
    shared: SharedGameService

    @command("Get a hint. The game then won't count for the target or the leaderboard")
    async def hint(self, reply: InteractionReply) -> None:
        await self._hint(reply)

    @command("Go through the last game here, guess by guess")
    async def review(self, reply: InteractionReply) -> None:
        state = await self.games.last_played(reply.request, BULLS)
        await reply.send(await self._review(reply, state))

    @handles(TakeHint)
    async def on_hint(self, reply: PersonReply, action: TakeHint) -> None:
        await self._hint(reply, action.game)

    @handles(ReviewGuesses)
    async def on_review(self, reply: InteractionReply, action: ReviewGuesses) -> None:
        card = await self._review(reply, await self.games.get(action.game))
        await reply.send(card, private=True)

    @handles(PageReview)
    async def on_page(self, reply: InteractionReply, action: PageReview) -> None:
        state = await self.games.get(action.game)
        await reply.edit(await self._review(reply, state, action.seat, action.page))

    async def _hint(self, reply: PersonReply, game_id: int | None = None) -> None:
        request = reply.request
        row = await self.games.occupant(request, BULLS)
        is_contest = row is not None and row.kind != SharedGameService.kind
        if row and is_contest and self.games.read(row).seat_of(request.user_id):
            raise Refusal("Duels and races have no hints.")
        game, grade = await self.shared.take_hint(request, game_id)
        variant, secret = game.settings.variant, game.settings.secret
        advice = await self.workers.solving.run(coach.hint, variant, game.clues, secret=secret)
        with use_language(game.row.language):
            card = hint_card(game, advice, grade, request.user_id)
        await reply.send(card.about(AboutGuessing(game.row.id), is_replaceable=False))
        with logging_errors():
            await self.presenter.refresh(game.row.id, force=True)

    async def _review(
        self, reply: InteractionReply, state: GameState, seat_number: int = 0, page: int = 0
    ) -> Card:
        assert isinstance(state, SharedGame | Duel | Race)
        user_id, row, variant = reply.request.user_id, state.row, state.settings.variant
        if isinstance(state, SharedGame):
            whole = await review_for(self, user_id, variant, state.settings.secret, state.clues)
            guessers = [row.name(guess.user_id) for guess in state.guesses if row.guild_id]
            return review_card(whole, page, partial(PageReview, row.id, 0), guessers=guessers)
        seat = _seat_to_review(state, user_id, seat_number)
        secret = state.target(seat) if isinstance(state, Duel) else state.settings.secret
        whole = await review_for(self, user_id, variant, secret, state.clues(seat))
        to_page = partial(PageReview, row.id, seat.number)
        return review_card(whole, page, to_page, match_text.name(row, seat))


def _seat_to_review(state: GameState, user_id: int, number: int) -> Seat:
    """Return the numbered seat, or else a player's own, or else the winner's or the first."""
    seats = state.row.seats
    named = (seat for seat in seats if seat.number == number)
    winners = (seat for seat in seats if seat.rank == 1 and seat.user_id)
    return next(named, None) or state.seat_of(user_id) or next(winners, seats[0])
