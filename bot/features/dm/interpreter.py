"""Decides what typed text is the answer to, and does what the matching button would."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from bot.core.i18n import speaking
from bot.core.request import Request
from bot.features.dm import views
from bot.features.dm.intents import read_intents, read_yes_or_no
from bot.ui.actions import AboutNothing, Action, Cancel
from bot.ui.dm_reader import DmReader, Intent, Misfit, Reading
from bot.ui.feature import Help
from bot.ui.receiving.routing import Router
from bot.ui.sending.conversations import Conversations
from bot.ui.sending.person_reply import PersonReply

_ABOUT_ANYTHING_OPEN = (Intent.HINT, Intent.STOP)
"""Each only brings a question, so it can safely reach an earlier card if the latest is over."""


class Meanings(NamedTuple):
    """Everything that one text could mean."""

    latest: Reading | Misfit | None
    """As the answer to the last thing that the bot asked, unless that is over."""
    others: list[Reading]
    """As the answer to earlier things that are still open."""
    secret: Reading | Misfit
    was_interrupted: bool
    """Whether the bot has solved or invited a secret since it asked."""
    open_topics: list[Action]
    """The latest first."""

    @property
    def literal(self) -> list[Reading]:
        every = (self.latest, *self.others, self.secret)
        return [each for each in every if isinstance(each, Reading)]


class Interpreter:
    def __init__(
        self,
        router: Router,
        conversations: Conversations,
        readers: Sequence[DmReader[Any]],
        sections: Sequence[Help],
    ) -> None:
        self._router = router
        self._conversations = conversations
        self._readers = {reader.topic: reader for reader in readers}
        self._sections = sections

    async def answer(self, reply: PersonReply, text: str) -> None:
        shown = await self._conversations.topics(reply.request.user_id)
        if shown and shown[0].is_question and (agrees := read_yes_or_no(text)) is not None:
            await self._conversations.close_question(reply.request.user_id, shown[0])
            await self._router.route(reply, shown[0].about if agrees else Cancel())
            return
        topics = [each.about for each in shown if not each.is_question]
        meanings = await self._meanings(reply.request, topics, text)
        intents, language = read_intents(text)
        for intent in intents:
            if await self._answers_talk(reply, topics, intent, meanings, language):
                return
        await self._answer_literally(reply, meanings, may_be_talk=bool(intents))

    async def _meanings(self, request: Request, topics: Sequence[Action], text: str) -> Meanings:
        secret = await self._readers[AboutNothing].read(request, AboutNothing(), text)
        assert secret is not None
        asking = _asking(topics)
        readings = [await self._readers[type(each)].read(request, each, text) for each in asking]
        return Meanings(
            latest=readings[0] if readings else None,
            others=[each for each in readings[1:] if isinstance(each, Reading)],
            secret=secret,
            was_interrupted=AboutNothing() in topics[:1],
            open_topics=list(compress(asking, readings)),
        )

    async def _answers_talk(
        self,
        reply: PersonReply,
        topics: Sequence[Action],
        intent: Intent,
        meanings: Meanings,
        language: str,
    ) -> bool:
        """Answer talk, if it means anything here, with a button for the word that it might be."""
        response, addressed = None, _asking(topics)[:1]
        if intent in _ABOUT_ANYTHING_OPEN and meanings.latest is None:
            addressed += meanings.open_topics[:1]
        for topic in addressed:
            reader = self._readers[type(topic)]
            response = response or await reader.respond(reply.request, topic, intent)
        if isinstance(response, Action):
            await self._router.route(reply, response)
            return True
        if response is None:
            with speaking(language):
                response = views.small_talk(
                    intent, self._sections, is_mid_game=bool(meanings.latest)
                )
        if response is not None:
            await reply.send(response + views.buttons_for(meanings.literal[:1]))
        return response is not None

    async def _answer_literally(
        self, reply: PersonReply, meanings: Meanings, *, may_be_talk: bool
    ) -> None:
        latest, secret = meanings.latest, meanings.secret
        is_secret = isinstance(secret, Reading)
        is_in_doubt = is_secret and (meanings.was_interrupted or may_be_talk)
        is_unrelated = isinstance(latest, Misfit) and latest.is_unrelated
        is_new_secret = is_secret and not may_be_talk and (is_unrelated or meanings.was_interrupted)
        if isinstance(latest, Reading) and not is_in_doubt:
            await self._router.route(reply, latest.action)
        elif isinstance(latest, Reading) or meanings.others:
            await reply.send(views.which_meaning(meanings.literal))
        elif latest and not is_new_secret:
            await reply.send(views.misfit(latest) + views.buttons_for(meanings.literal))
        elif isinstance(secret, Reading):
            await self._router.route(reply, secret.action)
        else:
            await reply.send(views.misfit(secret))


def _asking(topics: Sequence[Action]) -> list[Action]:
    """The topics that ask for something."""
    return [topic for topic in topics if not isinstance(topic, AboutNothing)]
