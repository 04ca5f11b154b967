"""A game of checkers in a channel."""
