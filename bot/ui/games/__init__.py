"""Showing a game of any kind, and calling its players to it."""
