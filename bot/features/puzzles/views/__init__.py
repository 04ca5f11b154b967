"""The cards of puzzles and lessons."""
