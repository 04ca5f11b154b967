"""Checkers puzzles, for practice."""
