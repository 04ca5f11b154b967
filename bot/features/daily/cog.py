"""`/daily`, and the handlers for the buttons on its cards."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from babel.dates import format_date
from discord import app_commands

from bot.core.i18n import _, use_language
from bot.core.request import Request
from bot.core.time_parsing import parse_past_day
from bot.features.bulls.clues import code_form
from bot.features.bulls.coach import review_card, review_for
from bot.features.bulls.inputs import LANGUAGE, LANGUAGES, MODES, notes_form, typed_notes
from bot.features.bulls.notes_service import NotesService
from bot.features.bulls.options import default_mode, fits, variant_for, word_language
from bot.features.checkers.puzzles import confirm_solution
from bot.features.daily import puzzle_views, views
from bot.features.daily.service import DailyService
from bot.features.daily.state import (
    CHECKERS,
    KINDS,
    CheckersPuzzleState,
    CodeState,
    Daily,
    DailyAttempt,
    Move,
    PuzzleKind,
    PuzzleState,
    apply_tap,
    give_up,
    make_guess,
)
from bot.ui.cards import Card, CardRenderer, render_on
from bot.ui.client import Interaction
from bot.ui.context import Cog
from bot.ui.receiving.inputs import FreeText, choices, form_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.http import REQUEST_ERRORS
from bot.ui.sending.replies import InteractionReply, PersonReply
from bot.ui.zones import suggested_value, suggestion
from engine.bulls.codes import Mode
from engine.bulls.solver import solve
from engine.errors import N_, Refusal


@dataclass
class DailyCog(Cog):
    dailies: DailyService
    notes: NotesService
    update_posts: Callable[[Request], None]

    @command("Today's puzzle, the same for everyone", private=True)
    @app_commands.describe(
        mode=N_("Which puzzle"),
        language=LANGUAGE,
        guess=N_("A guess, which only you will see"),
        day=N_("A past day to practise, such as Monday or 24 Dec"),
    )
    @app_commands.choices(
        mode=choices(MODES | {"checkers": N_("checkers")}), language=choices(LANGUAGES)
    )
    async def daily(
        self,
        reply: InteractionReply,
        mode: str | None = None,
        guess: FreeText | None = None,
        language: str | None = None,
        day: FreeText | None = None,
    ) -> None:
        request = reply.request
        kind = _kind(mode or Mode.WORDS, language) if mode or language else None
        if day:
            chosen = await self._for_day(request, day, kind, guess)
        elif kind:
            chosen = await self.dailies.current(request, kind)
        elif guess:
            chosen = await self._for_guess(request, guess)
        else:
            chosen = await self._to_continue(request)
        if isinstance(chosen, Card):
            await reply.send(chosen, private=request.is_public)
        else:
            await self._open(reply, chosen, partial(make_guess, guess) if guess else None)

    @daily.autocomplete("day")
    async def suggest_day(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        reply = InteractionReply(interaction)
        today = await self.dailies.today(reply.request)
        with use_language(reply.language):
            days = parse_past_day(suggested_value(typed), today)
        return [suggestion(format_date(day, "full", reply.language), str(day)) for day in days]

    async def takes(self, reply: InteractionReply, text: str) -> bool:
        """If a `/guess` fits an open daily, ask where it should go and return True."""
        if daily := await self._open_daily_fitting(reply.request, text):
            await reply.send(puzzle_views.which_game(daily, text), private=True)
        return daily is not None

    async def stop_taking(self, request: Request, text: str) -> None:
        """Stop asking about the open daily that a `/guess` fits."""
        if daily := await self._open_daily_fitting(request, text):
            await self.dailies.stop_taking(request, daily)

    @handles(views.OpenTodays)
    async def on_todays(self, reply: InteractionReply, action: views.OpenTodays) -> None:
        await self._open(reply, Daily(await self.dailies.today(reply.request), _kind(action.mode)))

    @handles(views.TryDaily)
    async def on_try(self, reply: InteractionReply, action: views.TryDaily) -> None:
        await self._open(reply, await self.dailies.playable(reply.request, action.daily))

    @handles(views.PractiseDaily)
    async def on_practise(self, reply: InteractionReply, action: views.PractiseDaily) -> None:
        await self._open(reply, await self.dailies.real_or_practice(reply.request, action.daily))

    @handles(views.ShareDaily)
    async def on_share(self, reply: InteractionReply, action: views.ShareDaily) -> None:
        request = reply.request
        settings = await self.settings.get(request)
        if settings.daily_channel not in {request.channel_id, request.parent_id} - {None}:
            settings.check_allows_games(request)
        attempt = await self._solved(request, action.daily)
        card = views.shared_card(attempt, request.name, await self._par(attempt.state))
        await self.dailies.claim_share(request, action.daily)
        try:
            await reply.send(card)
        except REQUEST_ERRORS:
            await self.dailies.release_share(request, action.daily)
            raise

    @handles(views.CopyDaily)
    async def on_copy(self, reply: InteractionReply, action: views.CopyDaily) -> None:
        attempt = await self._solved(reply.request, action.daily)
        await reply.send(views.copyable_result(attempt), private=reply.request.is_public)

    @handles(puzzle_views.OpenDailyForm)
    async def on_open_form(
        self, reply: InteractionReply, action: puzzle_views.OpenDailyForm
    ) -> None:
        daily = action.daily
        has_every_peg = daily.kind.variant and len(action.pegs) == daily.kind.variant.length
        if has_every_peg or reply.is_submission:
            await self._update(reply, daily, partial(make_guess, action.pegs or form_text(reply)))
            return
        daily = await self.dailies.playable(reply.request, daily)
        attempt = await self.dailies.play(reply.request, daily)
        state = attempt.state
        if state.is_over or not isinstance(state, CodeState):
            await self._update(reply, daily)
        elif state.variant.mode is Mode.COLOURS:
            await reply.edit(puzzle_views.open_code_card(attempt, state, action.pegs))
        else:
            submit = puzzle_views.OpenDailyForm(*daily.action_fields)
            form = code_form(submit, _("Your guess"), state.variant, state.clues, attempt.notes)
            await reply.ask(form)

    @handles(puzzle_views.DailyNotes)
    async def on_notes(self, reply: InteractionReply, action: puzzle_views.DailyNotes) -> None:
        request, daily = reply.request, action.daily
        attempt = await self.dailies.play(request, daily)
        if attempt.state.is_over or not isinstance(state := attempt.state, CodeState):
            await self._update(reply, daily)
        elif reply.is_submission:
            notes = typed_notes(reply, state.variant)
            await self.notes.save(request.user_id, daily.notes_key, notes)
            await self._update(reply, daily)
        else:
            await reply.ask(notes_form(action, state.variant, state.clues, attempt.notes))

    @handles(puzzle_views.GuessInDaily)
    async def on_guess(self, reply: PersonReply, action: puzzle_views.GuessInDaily) -> None:
        await self._update(reply, action.daily, partial(make_guess, action.guess))

    @handles(puzzle_views.GiveUpDaily)
    async def on_give_up(self, reply: PersonReply, action: puzzle_views.GiveUpDaily) -> None:
        if action.step == "ask":
            await reply.edit(puzzle_views.confirm_give_up(action.daily))
        else:
            await self._update(reply, action.daily, give_up if action.step == "give-up" else None)

    @handles(puzzle_views.ReviewDaily)
    async def on_review(self, reply: InteractionReply, action: puzzle_views.ReviewDaily) -> None:
        request = reply.request
        state = (await self.dailies.play(request, action.daily)).state
        if not (state.is_over and isinstance(state, CodeState)):
            raise Refusal("There are no guesses to review.")
        review = await review_for(self, request.user_id, state.variant, state.secret, state.clues)
        to_page = partial(puzzle_views.ReviewDaily, *action.daily.action_fields, is_open=True)
        card = review_card(review, action.page, to_page)
        await (reply.edit(card) if action.is_open else reply.send(card, private=request.is_public))

    @handles(puzzle_views.TapDaily)
    async def on_tap(self, reply: PersonReply, tap: puzzle_views.TapDaily) -> None:
        if tap.help == "ask":
            await reply.edit(confirm_solution(tap))
            return
        daily = Daily(tap.day, CHECKERS, tap.is_practice)
        await reply.edit(await self._play(reply.request, daily, partial(apply_tap, tap.apply), tap))

    async def _open(self, reply: PersonReply, daily: Daily, move: Move | None = None) -> None:
        card = await self._play(reply.request, daily, move)
        await reply.send(card, private=reply.request.is_public)

    async def _update(self, reply: PersonReply, daily: Daily, move: Move | None = None) -> None:
        await reply.edit(await self._play(reply.request, daily, move))

    async def _play(
        self,
        request: Request,
        daily: Daily,
        move: Move | None,
        tap: puzzle_views.TapDaily | None = None,
    ) -> Card | CardRenderer:
        """Make a move, if there is one, and return the attempt's card."""
        attempt = await self.dailies.play(request, daily, move)
        state, may_share = attempt.state, request.is_public
        if state.is_over and not daily.is_practice:
            self.update_posts(request)
        if isinstance(state, CheckersPuzzleState):
            drawing, view = self.workers.drawing, puzzle_views.checkers_card
            return render_on(drawing, view, attempt, state, tap, may_share=may_share)
        if not state.is_over:
            return puzzle_views.open_code_card(attempt, state)
        par = await self._par(state)
        return puzzle_views.finished_code_card(attempt, state, par, may_share=may_share)

    async def _solved(self, request: Request, daily: Daily) -> DailyAttempt:
        attempt = await self.dailies.play(request, daily)
        if attempt.state.solved_in is None:
            raise Refusal("There is no result to share.")
        return attempt

    async def _par(self, state: PuzzleState) -> int | None:
        """Count the guesses that the bot needs for a solved code."""
        if not (state.solved_in and isinstance(state, CodeState)):
            return None
        solving = self.workers.solving
        return len(await solving.run(solve, state.secret, variant=state.variant))

    async def _default_kind(self, request: Request, guess: str | None = None) -> PuzzleKind:
        """Return the kind that a guess looks like, or else the server's default."""
        mode = default_mode(await self.settings.get(request))
        if not guess:
            return _kind(mode)
        variant = await asyncio.to_thread(variant_for, guess, mode, word_language())
        return _kind(variant.mode, variant.language)

    async def _to_continue(self, request: Request) -> Daily:
        """Return the attempt in progress, or else the last one opened, or else the default."""
        attempts = await self.dailies.open_attempts(request)
        for attempt in sorted(attempts, key=lambda each: not each.is_started):
            if not attempt.daily.is_practice:
                return attempt.daily
        return await self.dailies.current(request, await self._default_kind(request))

    async def _for_guess(self, request: Request, guess: str) -> Daily | Card:
        """Return the last viewed puzzle that a guess suits, or a question if that is in doubt."""
        attempts = await self.dailies.open_attempts(request)
        meant = next((each for each in attempts if _is_meant_for(each.daily.kind, guess)), None)
        if meant and meant.is_started and not meant.is_idle:
            return meant.daily
        default = await self.dailies.current(request, await self._default_kind(request, guess))
        if meant is None:
            return default
        # They may only have opened someone's shared word in another language.
        are_words = meant.daily.kind.is_word and default.kind.is_word
        if meant.is_idle or (are_words and meant.daily.kind != default.kind):
            return puzzle_views.which_puzzle([meant.daily, default], guess)
        return meant.daily

    async def _for_day(
        self, request: Request, typed: str, kind: PuzzleKind | None, guess: str | None
    ) -> Daily | Card:
        """Return the puzzle for a typed day, or a question if the text has two readings."""
        today = await self.dailies.today(request)
        if not (days := parse_past_day(suggested_value(typed), today)):
            raise Refusal(
                "I can't read that day. Try `3 days ago`, a weekday, or a date such as "
                "`{example}`.",
                example=(today - timedelta(weeks=1)).isoformat(),
            )
        if kind is None and guess:
            opened = (each.daily for each in await self.dailies.open_attempts(request))
            kinds = (each.kind for each in opened if each.day in days)
            kind = next((each for each in kinds if _is_meant_for(each, guess)), None)
        kind = kind or await self._default_kind(request, guess)
        if len(days) > 1:
            return views.which_day(days, kind)
        return await self.dailies.real_or_practice(request, Daily(days[0], kind))

    async def _open_daily_fitting(self, request: Request, text: str) -> Daily | None:
        for daily, _is_started, is_set_aside, is_idle in await self.dailies.open_attempts(request):
            variant = daily.kind.variant
            if variant and fits(variant, text) and not (is_set_aside or is_idle):
                return daily
        return None


def _kind(mode: str, language: str | None = None) -> PuzzleKind:
    """Look up the kind for the `mode` option. A word is in the reader's language by default."""
    return KINDS[f"{mode}-{word_language(language)}" if mode == Mode.WORDS else mode]


def _is_meant_for(kind: PuzzleKind, text: str) -> bool:
    """Check whether text is a guess at this kind. Any digits count for numbers and colours."""
    if kind.variant is None:
        return False
    return (text.isdigit() and not kind.is_word) or fits(kind.variant, text)
