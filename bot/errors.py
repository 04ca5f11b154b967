"""What can go wrong for whoever hosts the bot."""


class StartupError(Exception):
    """A mistake in the settings, the database or the token. The message is one line on the fix."""


class Unreachable(Exception):
    """Discord did not answer. Nobody made a mistake, and trying again later may work."""
