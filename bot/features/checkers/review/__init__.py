"""The review and the replay of a finished game."""
