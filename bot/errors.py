"""What can go wrong for whoever hosts the bot."""


class StartupError(Exception):
    """A mistake in the settings, the database or the token. The message is one line on the fix."""


class Unreachable(Exception):
    """Discord did not answer. Nobody made a mistake, and trying again later may work."""


class RateLimited(Unreachable):
    """Discord is turning requests away for a while, perhaps because of a neighbour's."""

    def __init__(self, seconds: float) -> None:
        super().__init__("Discord is limiting requests from this bot or this address for now.")
        self.seconds = seconds
        """How long it asked the bot to wait, or 0 if it did not say."""
