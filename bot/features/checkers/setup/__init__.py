"""Choosing the options of a game of checkers by menus."""
