"""Messages that are ready to send or to render, and the components that they are built from."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeAlias

from discord import ButtonStyle, MediaGalleryItem, SelectOption, ui

from bot.core.i18n import _
from bot.core.preference_cache import DEFAULT_PREFERENCES, DisplayPreferences
from bot.core.workers import Pool
from bot.ui.actions import AboutNothing, Action, Cancel

Item: TypeAlias = ui.Item[ui.LayoutView]
Button: TypeAlias = ui.Button[ui.LayoutView]

BLUE, GREEN, GREY, GOLD = 0x54BAFF, 0x2DC770, 0x80848E, 0xFFD833
BUTTONS_IN_A_ROW, MAX_COMPONENTS = 5, 40
_LONGEST_ALT_TEXT = 1024


class Upload(NamedTuple):
    name: str
    data: bytes


class Topic(NamedTuple):
    """What a card in a DM is about. Text that is typed next is read as an answer to it."""

    about: Action
    is_question: bool = False
    """Whether the card asks for a yes or a no. Then `about` is what a yes does."""
    is_replaceable: bool = True
    """Whether to collapse the card when the next with the same kind of topic is shown."""


@dataclass(frozen=True, slots=True)
class Card:
    items: Sequence[Item]
    uploads: Sequence[Upload] = ()
    topic: Topic | None = None
    nonce: int | str | None = None
    """Discord drops a channel message whose nonce it has just seen, so a retry is safe."""

    def __add__(self, below: "Card") -> "Card":
        items, uploads = [*self.items, *below.items], [*self.uploads, *below.uploads]
        return Card(items, uploads, self.topic or below.topic)

    def about(self, about: Action, *, is_replaceable: bool = True) -> "Card":
        return replace(self, topic=Topic(about, is_replaceable=is_replaceable))

    def inviting_secret(self) -> "Card":
        return self.about(AboutNothing(), is_replaceable=False)


class PlainText(NamedTuple):
    """A message of text alone. Unlike a card, it shows on a lock screen and copies cleanly."""

    text: str
    notifies: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    nonce: int | str | None = None


class Field(NamedTuple):
    label: str
    placeholder: str = ""
    name: str = "text"
    value: str | None = None
    """If it is not None, the field starts with this text, and may be left empty."""


class Form(NamedTuple):
    """A modal with one-line text fields."""

    action: Action
    title: str
    fields: Sequence[Field]
    context: str = ""
    """Shown above the fields, since on a phone a form covers the card that it came from."""


Message: TypeAlias = Card | PlainText
NOTHING = Card([])


def text(*lines: str) -> Item:
    return ui.TextDisplay("\n".join(filter(None, lines)))


def rows(buttons: Sequence[Button]) -> list[Item]:
    return [
        ui.ActionRow(*buttons[start : start + BUTTONS_IN_A_ROW])
        for start in range(0, len(buttons), BUTTONS_IN_A_ROW)
    ]


def page_buttons(to_page: Callable[[int], Action], page: int, has_more: bool) -> list[Item]:
    turns = [
        to_page(page - 1).button(_("Previous"), disabled=not page),
        to_page(page + 1).button(_("Next"), disabled=not has_more),
    ]
    return rows(turns) if page or has_more else []


def tab(action: Action, label: str, *, is_current: bool) -> Button:
    style = ButtonStyle.primary if is_current else ButtonStyle.secondary
    return action.button(label, style, disabled=is_current)


def small(line: str) -> str:
    return f"-# {line}" if line else ""


def medal(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place, f"`{place}`")


def heading(line: str) -> str:
    return f"### {line}"


def menu(action: Action, options: Sequence[SelectOption], placeholder: str | None = None) -> Item:
    select: ui.Select[ui.LayoutView] = ui.Select(
        custom_id=action.custom_id, options=list(options), placeholder=placeholder
    )
    return ui.ActionRow(select)


def with_button(words: Item, button: Button) -> Item:
    return ui.Section(words, accessory=button)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Yield some items, and all that they contain."""
    for item in items:
        yield item
        if isinstance(item, ui.Container | ui.ActionRow | ui.Section):
            yield from item.walk_children()


def separated(items: Sequence[Item]) -> list[Item]:
    """Return the items, with a line between each two."""
    return [part for item in items for part in (ui.Separator(), item)][1:]


def panel(colour: int, *items: Item) -> Item:
    return ui.Container(*items, accent_colour=colour)


def picture(name: str, data: bytes, alt: str) -> Card:
    """Make a card with a picture. It is outside any panel, which would shrink it on a phone."""
    stem, _dot, suffix = name.partition(".")
    name = f"{stem}-{secrets.token_hex(4)}.{suffix}"  # or a client may keep showing the last one
    item = MediaGalleryItem(f"attachment://{name}", description=alt[:_LONGEST_ALT_TEXT])
    return Card([ui.MediaGallery(item)], [Upload(name, data)])


def download(name: str, data: bytes) -> Card:
    return Card([ui.File(f"attachment://{name}")], [Upload(name, data)])


def notice(sentence: str, *buttons: Button) -> Card:
    return Card([text(sentence), *rows(buttons)])


def confirmation(question: str, action: Action, cancel: Action | None = None) -> Card:
    confirm = action.button(_("Confirm"), ButtonStyle.danger)
    card = notice(question, confirm, (cancel or Cancel()).button(_("Cancel")))
    return replace(card, topic=Topic(action, is_question=True))


def offer(question: str, action: Action, label: str) -> Card:
    """Make a question with one button, which typing "yes" also presses."""
    return replace(notice(question, action.button(label)), topic=Topic(action, is_question=True))


def sections(*groups: Sequence[str]) -> list[Item]:
    """Return a text for each group of lines that has any, with a line between each two."""
    return separated([text(*lines) for lines in groups if lines])


def help_footer() -> str:
    return small(_("`/help` shows everything I can do."))


def choice_menu(action: Action, labels: Mapping[Any, str], chosen: object) -> Item:
    options = [
        SelectOption(label=label[0].upper() + label[1:], value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    return menu(action, options)


log = logging.getLogger(__name__)


def incident(error: Exception, sentence: str) -> Card:
    """Log an exception with an incident id, and return a notice that quotes the id."""
    reference = secrets.token_hex(4)
    log.error("Incident %s", reference, exc_info=error)
    footer = _("Error ID for the bot's owner: `{reference}`", reference=reference)
    return notice(f"{sentence}\n{small(footer)}")


P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Display:
    may_attach: bool = True
    preferences: DisplayPreferences = DEFAULT_PREFERENCES
    """The preferences of whoever asked for the card."""


CardRenderer: TypeAlias = Callable[[Display], Awaitable[Card]]
"""A reply accepts one in place of a card, and renders it again if Discord refuses its pictures."""


def render_on(
    pool: Pool, view: Callable[Concatenate[Display, P], Card], *args: P.args, **kwargs: P.kwargs
) -> CardRenderer:
    """Return a renderer that calls a view function on one of a pool's threads."""
    return lambda display: pool.run(view, display, *args, **kwargs)
