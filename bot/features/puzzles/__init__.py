"""Checkers puzzles, and the lessons for a first-time player."""
