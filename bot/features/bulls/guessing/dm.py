"""Reads text in a DM as a guess, or as a duel's secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.core.i18n import _, explain
from bot.core.request import Request
from bot.features.bulls.coach.actions import TakeHint
from bot.features.bulls.duel.actions import SetSecret
from bot.features.bulls.duel.state import Duel
from bot.features.bulls.guessing.actions import AboutGuessing, MakeGuess
from bot.features.bulls.shared.state import SharedGame
from bot.features.bulls.slot import BULLS
from bot.features.bulls.views.clues import written
from bot.games.registry import GameRegistry
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card
from bot.ui.dm_reader import DmReader, Intent, Misfit, Reading
from bot.ui.games.view import GameViews
from engine.bulls.codes import Clue, Variant
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_duel_secret, check_guess
from engine.errors import Refusal


@dataclass(frozen=True)
class GuessReader(DmReader[AboutGuessing]):
    games: GameRegistry
    views: GameViews
    topic = AboutGuessing

    async def read(
        self, request: Request, topic: AboutGuessing, text: str
    ) -> Reading | Misfit | None:
        if (game := await self._running(request, topic)) is None:
            return None
        variant, is_for_secret = (
            game.settings.variant,
            isinstance(game, Duel) and not game.has_begun,
        )
        clues = game.clues if isinstance(game, SharedGame) else game.clues_of(request.user_id)
        if not is_for_secret:
            return read_as_guess(variant, clues, text, partial(MakeGuess, topic.game))
        try:
            secret = read_guess(variant, text)
            check_duel_secret(variant, secret)
        except Refusal as refusal:
            return Misfit(f"{_('I took that as your secret for the duel.')} {explain(refusal)}")
        label = _("{word} for the duel", word=written(variant, secret))
        return Reading(SetSecret(topic.game, secret), label)

    async def respond(self, request: Request, topic: AboutGuessing, intent: Intent) -> Card | None:
        if (game := await self._running(request, topic)) is None:
            return None
        match intent:
            case Intent.STOP:
                return self.views.of(game).confirm_stop(game, request)
            case Intent.HINT if isinstance(game, SharedGame):
                question = _("Would you like a hint? The game would count as helped.")
                return cards.offer(question, TakeHint(topic.game), _("Take a hint"))
            case Intent.HINT:
                return cards.notice(_("Duels and races have no hints."))
            case Intent.UNDO | Intent.OOPS:
                return no_undo()
        return None

    async def _running(self, request: Request, topic: AboutGuessing) -> SharedGame | Duel | None:
        row = await self.games.occupant(request, BULLS)
        game = self.games.read(row) if row and row.id == topic.game else None
        return game if isinstance(game, SharedGame | Duel) else None


def read_as_guess(
    variant: Variant, so_far: Sequence[Clue], text: str, to_guess: Callable[[str], Action]
) -> Reading | Misfit:
    try:
        guess = read_guess(variant, text)
        check_guess(variant, guess, [clue.guess for clue in so_far])
    except Refusal as refusal:
        return Misfit(f"{_('I took that as a guess in your game.')} {explain(refusal)}")
    return Reading(to_guess(guess), _("Guess {word}", word=written(variant, guess)))


def no_undo() -> Card:
    return cards.notice(_("A guess can't be taken back, since its clue has been seen."))
