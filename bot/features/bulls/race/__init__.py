"""Races: everyone gets the same secret and a few minutes, and guesses in private."""
