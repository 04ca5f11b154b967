"""Bulls and Cows: codes, scoring, word lists and the solver."""
