"""Trains the checkers networks by self-play: `python -m tools.training --help`."""
