"""Chinese checkers: the board, the rules, the notation and the opponents."""
