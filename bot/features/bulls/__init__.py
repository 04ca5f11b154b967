"""Bulls and Cows: the shared game, duels and the coach."""
