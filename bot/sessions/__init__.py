"""The life of a game: load, check, apply, save."""
