"""`/solve`, and solving a secret that is sent in a DM."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from cachetools import LRUCache
from discord import ButtonStyle, app_commands, ui

from bot.core.i18n import _, explain, ngettext
from bot.core.markup import escape_name
from bot.core.request import Request
from bot.features.bulls.actions import (
    AskForSecret,
    Compare,
    ExplainSolve,
    PasteClues,
    ShareSolve,
    SolveSecret,
)
from bot.features.bulls.clues import (
    clue_file,
    clue_line,
    code,
    language_note,
    meaning,
    solved_in,
    written,
)
from bot.features.bulls.head_solve_card import question_card
from bot.features.bulls.head_solve_service import HeadSolveService
from bot.features.bulls.inputs import LANGUAGE, LANGUAGES, MODES
from bot.features.bulls.options import requested_variant, word_language
from bot.features.bulls.verdict import (
    STRATEGIES,
    WIDENING,
    bet_line,
    comparison,
    how_card,
    method_line,
    solved_buttons,
    verdict_lines,
)
from bot.features.bulls.verdict_service import VerdictService
from bot.ui import cards
from bot.ui.actions import AboutNothing
from bot.ui.cards import Button, Card, Display, Field, Form, heading, render_on, small
from bot.ui.context import Cog
from bot.ui.dm_reader import DmReader, ParsedText, ParseFailure, Reading
from bot.ui.receiving.inputs import FreeText, choices, form_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.bulls.bets import verdict_on
from engine.bulls.codes import LONGEST_SOLVED, SHORTEST, Mode, Variant
from engine.bulls.detection import detect_secret
from engine.bulls.feedback import read_feedback
from engine.bulls.languages import Language
from engine.bulls.pasted import join_clues, split_clues
from engine.bulls.reading import SeveralWords, announced_secret, read_guess, read_secret
from engine.bulls.rules import check_playable, check_shape
from engine.bulls.solver import Step, Strategy, solve
from engine.errors import N_, Refusal

_MAX_ROWS = 30
_ROWS_AT_EACH_END = 8


def transcript(
    display: Display,
    variant: Variant,
    steps: Sequence[Step],
    intro: Sequence[str],
    outro: Sequence[str],
    buttons: Sequence[Button],
) -> Card:
    """Show each guess of a solve. It can be slow, so call it on a thread."""
    total = len(steps)
    top = cards.text(heading(f"🔎 {solved_in(total)}"), *intro, *meaning(variant.mode))
    if total <= _MAX_ROWS:
        lines = _lines(variant, steps, range(total))
    else:
        lines = [
            *_lines(variant, steps, range(_ROWS_AT_EACH_END)),
            "⋮ " + _("{count} more", count=total - 2 * _ROWS_AT_EACH_END),
            *_lines(variant, steps, range(total - _ROWS_AT_EACH_END, total)),
        ]
    body = [top, ui.Separator(), *cards.sections(lines, outro), *cards.rows(buttons)]
    card = Card([cards.panel(cards.GOLD, *body)])
    if total > _MAX_ROWS and display.may_attach:
        every = clue_file([step.clue for step in steps], list(map(_remark, steps)))
        card += cards.download("guesses.txt", every)
    return card.inviting_secret()


def _lines(variant: Variant, steps: Sequence[Step], rows: range) -> list[str]:
    widened_at = next((row for row, step in enumerate(steps) if step.unusual), None)
    lines = []
    for row in rows:
        lines.append(clue_line(variant, steps[row].clue))
        if row < len(steps) - 1:
            lines.append(small(_remark(steps[row])))
        if row == widened_at:
            lines.append(small(_(WIDENING[variant.mode])))
    return lines


def _remark(step: Step) -> str:
    if step.new_best:
        return f"★ {_('a new best')}"
    if step.candidates_left is None:
        return ""
    return ngettext("{count} candidate left", "{count} candidates left", step.candidates_left)


@dataclass
class SolverCog(Cog):
    head_solves: HeadSolveService
    verdicts: VerdictService
    _shared: LRUCache[int | None, bool] = field(default_factory=lambda: LRUCache(1000), init=False)
    """The ids of the private cards that have been shared."""

    @command("Watch me work out a secret, or keep it in your head", private=True)
    @app_commands.describe(
        secret=N_("3 to 12 letters or digits, in private. Omit it to keep it in mind"),
        strategy=N_("How I solve it (default best). The others take four letters"),
        mode=N_("For a secret in your head: digits, words or colours"),
        language=LANGUAGE,
        length=N_("For a secret in your head: how long it is (default 4)"),
        clues=N_("Guesses and scores from another game, such as 1234 +1 -2, 5678 +0 -1"),
    )
    @app_commands.choices(
        strategy=choices(STRATEGIES), mode=choices(MODES), language=choices(LANGUAGES)
    )
    async def solve(
        self,
        reply: InteractionReply,
        secret: FreeText | None = None,
        strategy: str = Strategy.BEST,
        mode: str | None = None,
        length: app_commands.Range[int, SHORTEST, LONGEST_SOLVED] | None = None,
        language: str | None = None,
        clues: app_commands.Range[str, 1, 1000] | None = None,
    ) -> None:
        request = reply.request
        if clues and secret:
            raise Refusal("Give me either a `secret` or `clues`, but not both.")
        if clues:
            pasted = await self.head_solves.start_from_clues(request, clues, mode, language)
            await reply.send(question_card(pasted, request), private=request.is_public)
        elif secret:
            if strategy != Strategy.BEST:  # their probes are English
                language = language or Language.ENGLISH
            variant, code = await self.workers.solving.run(_read_secret, secret, mode, language)
            check_shape(replace(variant, length=length or len(code)), code)
            await self._show_solve(reply, variant, code, Strategy(strategy))
        elif strategy != Strategy.BEST:
            raise Refusal(
                "That strategy needs too many guesses to score by hand. Give it a `secret`."
            )
        else:
            variant = requested_variant(
                await self.settings.get(request), mode, language, length or 4
            )
            if variant.mode is Mode.COLOURS:
                check_playable(variant)
            await self.start_in_head(reply, variant)

    async def start_in_head(self, reply: InteractionReply, variant: Variant) -> None:
        """Make the first guess at a secret that someone keeps in their head."""
        request = reply.request
        head_solve = await self.head_solves.start(request, variant)
        await reply.send(question_card(head_solve, request), private=request.is_public)

    async def _show_solve(
        self, reply: PersonReply, variant: Variant, secret: str, strategy: Strategy = Strategy.BEST
    ) -> None:
        request = reply.request
        pool = self.workers.solving if strategy is Strategy.BEST else self.workers.long_running
        steps = await pool.run(partial(solve, secret, strategy, variant=variant))
        intro = [
            _("Your secret is {secret}.", secret=code(variant, secret) + language_note(variant))
        ]
        if strategy is Strategy.BEST:
            verdict, best = await self.verdicts.judge(request.user_id, variant, secret, len(steps))
            intro += [bet_line(variant)] if verdict else []
            outro = verdict_lines(variant, verdict, best)
            buttons = solved_buttons(variant, secret, may_share=request.is_public)
        else:
            intro.append(method_line(strategy))
            outro, buttons = [], [Compare(secret).button(_("Compare strategies"))]
        card = render_on(pool, transcript, variant, steps, intro, outro, buttons)
        await reply.send(card, private=request.is_public)

    @handles(AskForSecret)
    async def on_form(self, reply: InteractionReply, action: AskForSecret) -> None:
        if reply.is_submission:
            variant, secret = await self.workers.solving.run(_read_secret, form_text(reply))
            await self._show_solve(reply, variant, secret)
        else:
            secret_field = Field(_("3 to 12 letters or digits"), "4271")
            await reply.ask(Form(action, _("Your secret"), [secret_field]))

    @handles(SolveSecret)
    async def on_secret(self, reply: PersonReply, action: SolveSecret) -> None:
        variant = Variant(action.mode, len(action.secret), language=action.language)
        await self._show_solve(reply, variant, action.secret)

    @handles(ExplainSolve)
    async def on_how(self, reply: PersonReply, action: ExplainSolve) -> None:
        card = render_on(self.workers.solving, how_card, action.variant, action.secret, action.page)
        is_public = reply.request.is_public
        await (reply.edit(card) if action.is_open else reply.send(card, private=is_public))

    @handles(Compare)
    async def on_compare(self, reply: PersonReply, action: Compare) -> None:
        with self.long_jobs.one_for(reply.request.user_id):
            counts = await self.workers.long_running.run(_count_guesses, action.secret)
        await reply.send(comparison(action.secret, counts), private=reply.request.is_public)

    @handles(ShareSolve)
    async def on_share(self, reply: InteractionReply, action: ShareSolve) -> None:
        request, variant, secret = reply.request, action.variant, action.secret
        (await self.settings.get(request)).check_allows_games(request)
        pool, pressed = self.workers.solving, reply.message_id
        steps = await pool.run(partial(solve, secret, variant=variant))
        if pressed in self._shared:
            raise Refusal("You have already shared that here.")
        self._shared[pressed] = True
        name, verdict = escape_name(request.name), verdict_on(variant, secret, len(steps))
        intro = [_("{name} tried to stump me.", name=name), bet_line(variant) if verdict else ""]
        outro = verdict_lines(variant, verdict) if verdict else []
        buttons = [AskForSecret().button(_("Try to stump me"), ButtonStyle.primary)]
        await reply.send(render_on(pool, transcript, variant, steps, intro, outro, buttons))


def _read_secret(
    text: str, mode: str | None = None, language: str | None = None
) -> tuple[Variant, str]:
    text = announced_secret(text) or text
    if mode == Mode.COLOURS:
        code = read_guess(Variant(Mode.COLOURS), text)
        check_playable(variant := Variant(Mode.COLOURS, len(code)))
    elif language:
        code = read_secret(text, Language(language))
        variant = Variant.of(code, Language(language))
    else:
        variant, code = detect_secret(text, word_language())
    return replace(variant, mode=Mode(mode or variant.mode)), code


def _count_guesses(secret: str) -> dict[Strategy, int]:
    return {strategy: len(solve(secret, strategy)) for strategy in Strategy}


class SecretReader(DmReader[AboutNothing]):
    topic = AboutNothing

    async def read(self, _request: Request, _topic: AboutNothing, text: str) -> Reading:
        if clues := split_clues(text):
            return ParsedText(PasteClues(join_clues(clues)), _("Use these clues"))
        if read_feedback(text) and not text.strip().isalnum():
            return ParseFailure(
                _("That looks like a score, but I haven't made a guess. `/solve` gets me started.")
            )
        text = announced_secret(text) or text
        try:
            variant, secret = await asyncio.to_thread(detect_secret, text, word_language())
        except Refusal as problem:
            return ParseFailure(
                introduction() if isinstance(problem, SeveralWords) else explain(problem)
            )
        action = SolveSecret(secret, variant.mode, variant.language)
        return ParsedText(action, _("{word} is my secret", word=written(variant, secret)))


def introduction() -> str:
    return _(
        "Send me one word or number, 3 to 12 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
