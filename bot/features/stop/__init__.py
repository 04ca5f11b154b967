"""Ending a game of any kind."""
