"""The cards of a game of checkers."""
