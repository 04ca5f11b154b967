"""The daily checkers puzzle."""
