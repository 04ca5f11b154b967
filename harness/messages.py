"""Reading a message as a person would."""

import re

from engine.checkers.board import NAMES


def parts(message):
    """Every component of a message, as Discord's JSON, in reading order."""

    def walk(component):
        yield component
        for child in filter(None, [*component.get("components", []), component.get("accessory")]):
            yield from walk(child)

    components = message["components"] if isinstance(message, dict) else message.components
    tops = [top if isinstance(top, dict) else top.to_dict() for top in components]
    return [part for top in tops for part in walk(top)]


def text(message):
    return re.sub(r"</([a-z ]+):\d+>(?: `([^`]*)`)?", _quoted, markup(message))


def markup(message):
    """As it was sent, where `text` has each tappable command as it is typed."""
    return "\n".join(part["content"] for part in parts(message) if "content" in part)


def _quoted(command):
    return f"`/{' '.join(filter(None, command.groups()))}`"


def plain(message):
    """A message's words without their markup."""
    return re.sub(r"[*`]", "", text(message))


def buttons(message):
    return [
        part["label"] for part in parts(message) if "label" in part and not part.get("disabled")
    ]


def alt_text(message):
    [gallery] = [part for part in parts(message) if "items" in part]
    return gallery["items"][0]["description"]


def mark_of(message, hole):
    """The mark that the picture puts on a hole, as its alt text tells."""
    return re.search(rf"[:,] ([\w+]+) {NAMES[hole]}\b", alt_text(message))[1]
