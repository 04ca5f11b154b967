"""Choosing the options of any guessing game by menus."""
