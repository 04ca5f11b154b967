"""One folder for each thing that people can do. Its `cog` module has a `setup(services)`."""

FEATURES = (
    "bulls",
    "checkers",
    "puzzles",
    "daily",
    "solver",
    "dm",
    "lobby",
    "stats",
    "my_games",
    "settings",
    "privacy",
    "help",
    "welcome",
    "stop",  # last, since its choices are the games above
)
