"""The errors that are shown to users."""

from typing import Self


class Refusal(Exception):
    """A request that cannot be granted. Its message is a whole sentence for whoever asked.

    The message is an English literal with named placeholders, so that it can be found for the
    catalogue and translated when it is shown. No value is raw input, so it is safe anywhere.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.plural: str | None = None
        self.values = values

    @classmethod
    def counted(cls, singular: str, plural: str, count: int, /, **values: object) -> Self:
        """Make a refusal whose wording depends on `{count}`."""
        refusal = cls(singular, count=count, **values)
        refusal.plural = plural
        return refusal

    def __str__(self) -> str:
        if self.plural and self.values["count"] != 1:
            return self.plural.format(**self.values)
        return self.message.format(**self.values)


class ProtocolError(Refusal):
    """Only a program can cause it, so its message is ready-made and stays in English."""

    def __str__(self) -> str:
        return self.message


def N_(message: str) -> str:  # noqa: N802
    """Mark a sentence for the catalogue, where it is only translated later."""
    return message
