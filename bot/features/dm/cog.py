"""Reads plain text in a DM, and does what the matching button would."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, NamedTuple, TypeGuard

import discord
from cachetools import LRUCache
from discord import MessageType
from discord.ext import commands

from bot.core.i18n import ENGLISH, _, language_of, use_language
from bot.core.locks import KeyedLocks
from bot.core.request import Request
from bot.core.servers import ServerSettings
from bot.features.dm.intents import plain_words, read_intents
from bot.features.dm.labels import buttons_in, help_buttons, with_label
from bot.ui import cards
from bot.ui.actions import AboutNothing, Action, Cancel
from bot.ui.cards import Card, Topic, help_footer
from bot.ui.client import Interaction
from bot.ui.context import Cog
from bot.ui.dm_reader import DmReader, Intent, ParsedText, ParseFailure, Reading
from bot.ui.feature import Help
from bot.ui.guide import first_screen
from bot.ui.receiving.routing import Router, explaining
from bot.ui.sending.conversations import ConversationService, OpenTopic
from bot.ui.sending.replies import MessageReply, PersonReply
from engine.errors import N_


def small_talk(intent: Intent, sections: Sequence[Help], *, is_mid_game: bool) -> Card | None:
    """Return the reply to conversational text that no open topic used, if it has one."""
    match intent:
        case Intent.GREETING if is_mid_game:  # a secret would be taken for a guess
            return cards.notice(_("Hello!"))
        case Intent.THANKS if is_mid_game:
            return cards.notice(_("Any time!"))
        case Intent.GREETING:
            words = " ".join([_("Hello!"), *(each.introduction() for each in sections)]).strip()
            return cards.notice(f"{words}\n{help_footer()}")
        case Intent.THANKS:
            return cards.notice(_("Any time! Send me another secret whenever you like."))
        case Intent.HELP:
            return first_screen(sections, ServerSettings())
        case Intent.HOW:
            return cards.notice(
                _(
                    "I keep every secret that fits the scores so far, and make the guess that "
                    "tells them apart best. Send me a word, and tap **How?** to see each step."
                )
            )
        case Intent.HINT:
            return cards.notice(
                _("Hints are only for when you guess my secret. `/guess` starts that game.")
            )
        case Intent.STOP:
            return cards.notice(_("Nothing is running here."))
    return None


def buttons_for(readings: Sequence[ParsedText]) -> Card:
    return Card(cards.rows([action.button(label) for action, label in readings]))


def which_meaning(readings: Sequence[ParsedText]) -> Card:
    if len(readings) == 1:
        [(action, label)] = readings
        return cards.offer(
            _("That isn't an answer to my last message. Is this what you meant?"), action, label
        )
    card = cards.notice(_("Which did you mean?")) + buttons_for(readings)
    return replace(card, topic=Topic(Cancel(), is_question=True))  # a yes chooses neither


def _fits_a_button(reading: Reading | None) -> TypeGuard[ParsedText]:
    return isinstance(reading, ParsedText) and len(reading.action.custom_id) <= 100


_NOT_A_COMMAND = N_(
    "That reached me as plain text. For a command such as `/help`, type `/` and pick it from the "
    "list that opens."
)
_ABOUT_ANYTHING_OPEN = (Intent.HINT, Intent.STOP)
"""These only lead to a question, so they can safely apply to an earlier open topic."""


class Meanings(NamedTuple):
    """Everything that one text could mean."""

    latest: Reading | None
    """As an answer to the latest topic, unless that has ended."""
    others: list[ParsedText]
    """As an answer to earlier topics that are still open."""
    secret: Reading
    was_interrupted: bool
    """Whether the bot has solved or asked for a secret since the latest topic."""
    open_topics: list[Action]
    """The latest first."""
    is_one_word: bool

    @property
    def literal(self) -> list[ParsedText]:
        every = (self.latest, *self.others, self.secret)
        return [each for each in every if _fits_a_button(each)]


class Interpreter:
    def __init__(
        self,
        router: Router,
        conversations: ConversationService,
        readers: Sequence[DmReader[Any]],
        sections: Sequence[Help],
    ) -> None:
        self._router = router
        self._conversations = conversations
        self._readers = {reader.topic: reader for reader in readers}
        self._sections = sections

    async def answer(self, reply: MessageReply, text: str) -> bool:
        """Do what a message means, and return whether it was understood."""
        user_id = reply.request.user_id
        shown = await self._conversations.topics(user_id)
        question = next((each for each in shown[:1] if each.is_question), None)
        intents, language = read_intents(text)
        if question and {Intent.YES, Intent.OK, Intent.NO} & {*intents}:
            await self._conversations.close_question(user_id, question)
            await self._router.route(reply, Cancel() if Intent.NO in intents else question.about)
            return True
        topics = [each.about for each in shown if not each.is_question]
        meanings = await self._meanings(reply.request, topics, text)
        label = _("How?") if Intent.HOW in intents else text
        if button := await self._typed_button(reply.request, label, meanings, question):
            if question and button.action in (question.about, Cancel()):
                await self._conversations.close_question(user_id, question)
            await self._press(reply, button, meanings)
            return True
        for intent in intents:
            if await self._answer_intent(reply, topics, intent, meanings, language):
                return True
        return await self._answer_literally(reply, meanings, may_be_chat=bool(intents))

    async def _typed_button(
        self, request: Request, text: str, meanings: Meanings, question: OpenTopic | None
    ) -> ParsedText | None:
        """Find the button that a message names. Skip the lookup for a code, a score or a move."""
        if meanings.literal and not re.fullmatch(r"\d\d?|\D{3,}", plain_words(text)):
            return None
        buttons = buttons_in(await self._conversations.latest_items(request.channel_id))
        if question:  # which may be private, and from before a restart
            buttons[:0] = buttons_in(cards.confirmation("", question.about).items)
        button = with_label(buttons, text)
        is_answer = isinstance(meanings.latest, ParsedText)
        return button if button or is_answer else with_label(help_buttons(self._sections), text)

    async def _press(self, reply: MessageReply, button: ParsedText, meanings: Meanings) -> None:
        latest, secret = meanings.latest, meanings.secret
        if not isinstance(secret, ParsedText):
            await self._router.route(reply, button.action)
        elif isinstance(latest, ParsedText) and latest.action != button.action:
            await reply.send(which_meaning([button, *meanings.literal]))
        else:
            reply.footer = list(buttons_for([secret] if meanings.is_one_word else []).items)
            await self._router.route(reply, button.action)

    async def _meanings(self, request: Request, topics: Sequence[Action], text: str) -> Meanings:
        secret = await self._readers[AboutNothing].read(request, AboutNothing(), text)
        assert secret is not None
        asking = _asking(topics)
        readings = [await self._readers[type(each)].read(request, each, text) for each in asking]
        return Meanings(
            latest=readings[0] if readings else None,
            others=[each for each in readings[1:] if _fits_a_button(each)],
            secret=secret,
            was_interrupted=AboutNothing() in topics[:1],
            open_topics=list(compress(asking, readings)),
            is_one_word=len(text.split()) == 1,
        )

    async def _answer_intent(
        self,
        reply: PersonReply,
        topics: Sequence[Action],
        intent: Intent,
        meanings: Meanings,
        language: str,
    ) -> bool:
        """Reply to conversational text, and return whether it had a meaning here."""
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
            with use_language(language):
                response = small_talk(intent, self._sections, is_mid_game=bool(meanings.latest))
        if response is not None:
            await reply.send(
                response + buttons_for(meanings.literal[:1] if meanings.is_one_word else [])
            )
        return response is not None

    async def _answer_literally(
        self, reply: PersonReply, meanings: Meanings, *, may_be_chat: bool
    ) -> bool:
        latest, secret = meanings.latest, meanings.secret
        is_secret = isinstance(secret, ParsedText)
        is_ambiguous = (
            is_secret and _fits_a_button(latest) and (meanings.was_interrupted or may_be_chat)
        )
        is_unrelated = isinstance(latest, ParseFailure) and latest.is_unrelated
        is_new_secret = is_secret and not may_be_chat and (is_unrelated or meanings.was_interrupted)
        if isinstance(latest, ParsedText) and not is_ambiguous:
            await self._router.route(reply, latest.action)
        elif isinstance(latest, ParsedText) or meanings.others:
            await reply.send(which_meaning(meanings.literal))
        elif latest and not is_new_secret:
            others = [] if latest.is_final else meanings.literal
            await reply.send(cards.notice(latest.why) + buttons_for(others))
            return False
        elif isinstance(secret, ParsedText):
            await self._router.route(reply, secret.action)
        else:
            await reply.send(cards.notice(f"{secret.why}\n{help_footer()}"))
            return False
        return True


def _asking(topics: Sequence[Action]) -> list[Action]:
    """Return the topics that expect an answer."""
    return [topic for topic in topics if not isinstance(topic, AboutNothing)]


@dataclass
class DmCog(Cog):
    interpreter: Interpreter

    def __post_init__(self) -> None:
        super().__post_init__()
        self._lock = KeyedLocks()
        self._refused = LRUCache[int, int](5000)
        """The hash of the text of each message that was refused, by its id."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Store the language of a user's Discord client, since DM events do not include it."""
        user_id, language = interaction.user.id, language_of(interaction.locale.value)
        is_command = interaction.type is discord.InteractionType.application_command
        may_have_changed = language != ENGLISH or interaction.context.dm_channel
        if not (is_command and may_have_changed):
            return
        if (await self.preferences.get(user_id)).discord_language != language:
            await self.preferences.change(user_id, {"discord_language": language})

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        text = hash(event.message.content)  # Discord also sends an edit when it embeds a link
        if self._refused.get(event.message_id, text) != text:
            del self._refused[event.message_id]
            await self.on_message(event.message)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        author, is_chat = message.author, message.type in (MessageType.default, MessageType.reply)
        if message.guild or author.bot or not is_chat:
            return
        request = Request(author.id, message.channel.id, guild_id=None, name=author.display_name)
        theirs = await self.preferences.get(author.id)
        reply = MessageReply(self.context.client, request)
        with use_language(theirs.dm_language):
            if await self.context.admission.admits_message(message, reply):
                # Handle one message at a time, since each answers the reply to the one before.
                async with self._lock[author.id], explaining(reply):
                    self._refused[message.id] = hash(message.content)
                    if message.content.lstrip().startswith("/"):
                        await reply.send(cards.notice(_(_NOT_A_COMMAND)))
                    elif await self.interpreter.answer(reply, message.content):
                        self._refused.pop(message.id, None)
