"""Bulls and Cows: its games, the coach, and the bot as the one who guesses."""
