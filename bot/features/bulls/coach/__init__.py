"""Hints during a game, and a review after it."""
