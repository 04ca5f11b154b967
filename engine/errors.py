"""The one way to tell a person no."""


class Refusal(Exception):
    """A request that cannot be granted. Its message is a sentence for whoever asked.

    The message never quotes raw input, so it is safe to show anywhere.
    """
