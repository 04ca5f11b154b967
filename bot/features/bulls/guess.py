"""`/guess`, the Guess button, and guesses that are typed in a DM or a channel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from discord import app_commands

from bot.core.i18n import _, explain
from bot.core.request import Request
from bot.features.bulls.actions import (
    AboutGuessing,
    GuessInChannel,
    MakeGuess,
    OpenGuessForm,
    TakeHint,
)
from bot.features.bulls.clues import code, code_form, written
from bot.features.bulls.duel import SetSecret
from bot.features.bulls.duel_service import Duel
from bot.features.bulls.guess_service import GuessService, JustSolved, PlayerView
from bot.features.bulls.inputs import ask_for_code, show_from_keypad
from bot.features.bulls.options import BULLS
from bot.features.bulls.race_service import Race
from bot.features.bulls.shared_card import play_again
from bot.features.bulls.shared_service import SharedGame
from bot.games.registry import GameRegistry
from bot.ui import cards
from bot.ui.actions import AboutChannel, Action
from bot.ui.cards import Card
from bot.ui.context import Cog
from bot.ui.dm_reader import DmReader, GameReader, Intent, ParsedText, ParseFailure, Reading
from bot.ui.receiving.inputs import FreeText, form_text
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.bulls.codes import Variant
from engine.bulls.pasted import split_clues
from engine.bulls.reading import announced_secret, read_guess, read_told_secret
from engine.bulls.rules import check_duel_secret, check_guess
from engine.errors import N_, Refusal


class PrivateGame(Protocol):
    """A game that is offered each `/guess` before it is made public."""

    async def takes(self, reply: InteractionReply, text: str) -> bool:
        """Handle the guess if it may be for this game, and return whether it was handled."""

    async def stop_taking(self, request: Request, text: str) -> None:
        """Stop handling such guesses, since the user has said that they are for the channel."""


@dataclass
class GuessCog(Cog):
    guessing: GuessService
    private_games: Sequence[PrivateGame]

    @command("Guess the secret. Starts a game if none is running", private=True)
    @app_commands.describe(guess=N_("Digits such as 1234, or a word such as lamp"))
    async def guess(self, reply: InteractionReply, guess: FreeText) -> None:
        # Anyone can see the options behind a public response, even a deferred one.
        for game in self.private_games:
            if await game.takes(reply, guess):
                return
        reply.defers_privately = False
        await self._guess_in_channel(reply, guess)

    @handles(GuessInChannel)
    async def on_for_channel(self, reply: InteractionReply, action: GuessInChannel) -> None:
        await reply.edit(cards.notice(cards.small(_("Guessing in this channel's game."))))
        if await self._guess_in_channel(reply, action.guess):
            for game in self.private_games:
                await game.stop_taking(reply.request, action.guess)

    @handles(OpenGuessForm)
    async def on_open_form(self, reply: InteractionReply, action: OpenGuessForm) -> None:
        if reply.is_submission:
            await self._guess_in_channel(reply, form_text(reply), action.game)
            return
        seen = await self.guessing.as_seen_by(reply.request, action.game, to_guess=True)
        variant = seen.game.settings.variant
        if len(action.pegs) < variant.length:
            await _ask_for_guess(reply, seen, action.pegs)
            return
        game = await self.guessing.guess(reply.request, action.pegs, action.game)
        if game.row.ending:
            await reply.edit(cards.notice(code(variant, action.pegs)))
        else:
            await _ask_for_guess(reply, await self.guessing.as_seen_by(reply.request, action.game))
        await show_from_keypad(self.presenter, reply, game)

    @handles(MakeGuess)
    async def on_typed_guess(self, reply: PersonReply, action: MakeGuess) -> None:
        state = await self.guessing.guess(reply.request, action.guess, action.game or None)
        if reply.request.is_public:
            self.presenter.post_soon(state.row.id)
        else:
            await self.presenter.update(reply, state)

    async def _guess_in_channel(
        self, reply: InteractionReply, text: str, game_id: int | None = None
    ) -> bool:
        """Make a guess and show it. Return False if it came just after the game was won."""
        try:
            state = await self.guessing.guess(reply.request, text, game_id)
        except JustSolved as late:
            await reply.send(cards.notice(explain(late), play_again(late.variant)), private=True)
            return False
        await (self.presenter.update if game_id else self.presenter.post)(reply, state)
        return True


async def _ask_for_guess(reply: InteractionReply, seen: PlayerView, pegs: str = "") -> None:
    game_id, variant = seen.game.row.id, seen.game.settings.variant
    form = code_form(OpenGuessForm(game_id), _("Your guess"), variant, seen.clues, seen.notes)
    await ask_for_code(reply, form, variant, pegs, partial(OpenGuessForm, game_id))


class GuessReader(GameReader[AboutGuessing, SharedGame | Duel]):
    topic, slot = AboutGuessing, BULLS

    def parse(
        self, request: Request, topic: AboutGuessing, game: SharedGame | Duel, text: str
    ) -> Reading:
        variant = game.settings.variant
        if isinstance(game, SharedGame) or game.has_begun:
            to_guess = partial(MakeGuess, topic.game)
            return read_as_guess(variant, game.tried_by(request.user_id), text, to_guess)
        try:
            secret = read_told_secret(variant, text)
            check_duel_secret(variant, secret)
        except Refusal as refusal:
            why = f"{_('I took that as your secret for the duel.')} {explain(refusal)}"
            return ParseFailure(why, is_final=True)
        label = _("{word} for the duel", word=written(variant, secret))
        return ParsedText(SetSecret(topic.game, secret), label)

    def answer(self, topic: AboutGuessing, game: SharedGame | Duel, intent: Intent) -> Card | None:
        match intent:
            case Intent.HINT if isinstance(game, SharedGame):
                question = _(
                    "Take a hint? This game then won't count for the target or the leaderboard."
                )
                return cards.offer(question, TakeHint(topic.game), _("Take a hint"))
            case Intent.HINT:
                return cards.notice(_("Duels and races have no hints."))
            case Intent.UNDO | Intent.OOPS:
                return no_undo()
        return None


@dataclass(frozen=True)
class ChannelGuessReader(DmReader[AboutChannel]):
    """Reads a message in a server. Unless it mentions the bot, only a shared game can take it."""

    games: GameRegistry

    topic = AboutChannel

    async def read(self, request: Request, topic: AboutChannel, text: str) -> Reading | None:
        row = await self.games.occupant(request, BULLS)
        game = self.games.read(row) if row else None
        if isinstance(game, SharedGame):
            tried, to_guess = game.tried_by(request.user_id), partial(MakeGuess, game.row.id)
            return read_as_guess(game.settings.variant, tried, text, to_guess)
        if not topic.mentions_bot:
            return None
        if isinstance(game, Race):
            return ParseFailure(_("Guesses in a race are private, so use `/guess` or its button."))
        return ParsedText(MakeGuess(0, text), text)


def read_as_guess(
    variant: Variant, tried: Sequence[str], text: str, to_guess: Callable[[str], Action]
) -> Reading:
    try:
        guess = read_guess(variant, text)
        check_guess(variant, guess, tried)
    except Refusal as refusal:
        why = f"{_('I took that as a guess in your game.')} {explain(refusal)}"
        return ParseFailure(why, is_unrelated=bool(split_clues(text) or announced_secret(text)))
    return ParsedText(to_guess(guess), _("Guess {word}", word=written(variant, guess)))


def no_undo() -> Card:
    return cards.notice(_("You can't undo a guess once you've seen its clue."))
