"""`/solve`: a secret that is given, or one that is kept in the head."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.core.i18n import _
from bot.core.server_settings import word_language
from bot.features.bulls.asking import LANGUAGE, LANGUAGES
from bot.features.bulls.guessing import Guessing
from bot.features.solver import actions
from bot.features.solver.service import SolverService, SolverSession
from bot.features.solver.views import session as session_views
from bot.features.solver.views import transcript as views
from bot.ui import cards
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import MODES, Length, Typed, choices, form_text
from bot.ui.replies import InteractionReply, Reply
from bot.ui.routing import handles
from engine.bulls.codes import Feedback, Mode, Variant
from engine.bulls.detection import detect_secret
from engine.bulls.languages import Language
from engine.bulls.reading import read_guess, read_secret
from engine.bulls.rules import check_playable, check_shape
from engine.bulls.solver import Strategy, solve
from engine.errors import N_, Refusal


def setup(services: Services) -> None:
    services.cog(SolverCog)


class SolverCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.sessions = SolverService(services.resources)
        services.jobs.append(self.sessions)
        self._guessing = Guessing(services.resources, services.games)

    @app_commands.command(description=N_("Watch me work out a secret, or keep it in your head"))
    @app_commands.describe(
        secret=N_("3 to 6 letters or digits, in private. Omit it to keep it in mind"),
        strategy=N_("How I solve it (default best). The others take four letters"),
        mode=N_("For a secret in your head: digits, words or colours"),
        language=LANGUAGE,
        length=N_("For a secret in your head: how long it is (default 4)"),
    )
    @app_commands.choices(
        strategy=choices(views.STRATEGIES), mode=choices(MODES), language=choices(LANGUAGES)
    )
    async def solve(
        self,
        interaction: discord.Interaction,
        secret: Typed | None = None,
        strategy: str = Strategy.BEST,
        mode: str | None = None,
        length: Length | None = None,
        language: str | None = None,
    ) -> None:
        async with answering(interaction, private=True) as reply:
            request = reply.request
            if secret:
                if strategy != Strategy.BEST:  # their probes are English
                    language = language or Language.ENGLISH
                variant, code = await self.workers.solving.run(_read, secret, mode, language)
                check_shape(replace(variant, length=length or len(code)), code)
                card = await self.transcript(reply, variant, code, Strategy(strategy))
            elif strategy != Strategy.BEST:
                raise Refusal("That strategy takes too many guesses to answer. Give it a `secret`.")
            else:
                variant = await self.settings.variant(request, mode, language, length or 4)
                if variant.mode is Mode.COLOURS:
                    check_playable(variant)
                session = await self.sessions.start(request, variant)
                card = session_views.question(session, may_type=not request.is_public)
            await reply.send(card, private=request.is_public)

    async def transcript(
        self, reply: Reply, variant: Variant, secret: str, strategy: Strategy = Strategy.BEST
    ) -> Card:
        def write() -> Card:
            steps = solve(secret, strategy, variant=variant)
            return views.transcript(variant, steps, strategy, may_attach=reply.may_attach)

        pool = self.workers.solving if strategy is Strategy.BEST else self.workers.chores
        return await pool.run(write)

    @handles(actions.Solve)
    async def on_solve_instead(self, reply: InteractionReply, action: actions.Solve) -> None:
        if state := await self._guessing.take_back(reply.request, action.game, action.secret):
            await self.presenter.update(reply, state)
        await reply.send(await self.transcript(reply, action.variant, action.secret))

    @handles(actions.Compare)
    async def on_compare(self, reply: InteractionReply, action: actions.Compare) -> None:
        with self.admission.long_job(reply.request.user_id):
            counts = await self.workers.chores.run(_count_guesses, action.secret)
        await reply.send(views.comparison(action.secret, counts), private=reply.request.is_public)

    @handles(actions.CountBulls)
    async def on_bulls(self, reply: InteractionReply, action: actions.CountBulls) -> None:
        session = await self.sessions.at(reply.request, action.session, action.revision)
        await reply.edit(session_views.question(session, may_type=False, bulls=action.bulls))

    @handles(actions.GiveFeedback)
    async def on_feedback(self, reply: InteractionReply, action: actions.GiveFeedback) -> None:
        session = await self.sessions.at(reply.request, action.session, action.revision)
        await _ask(reply, await self.sessions.answer(session, Feedback(action.bulls, action.cows)))

    @handles(actions.InSession)
    async def on_step(self, reply: InteractionReply, action: actions.InSession) -> None:
        session = await self.sessions.at(reply.request, action.session, action.revision)
        match action.step:
            case "tell":
                await reply.ask(session_views.secret_form(session))
            case "told":
                secret = await self.sessions.reveal(session, form_text(reply))
                await reply.edit(session_views.post_mortem(session, secret))
            case "quit":
                await self.sessions.end(session)
                await reply.edit(cards.notice(_("Stopped. Your secret is safe.")))
            case "recount":
                await _ask(reply, session)
            case "back":
                await _ask(reply, await self.sessions.take_back(session))
            case "unusual":
                await _ask(reply, await self.sessions.widen(session))
            case "mistaken":
                await _ask(reply, await self.sessions.give_in(session))


async def _ask(reply: InteractionReply, session: SolverSession) -> None:
    await reply.edit(session_views.question(session, may_type=not reply.request.is_public))


def _read(text: str, mode: str | None, language: str | None) -> tuple[Variant, str]:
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
