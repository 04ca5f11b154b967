"""The board that games, puzzles, lessons and reviews all show."""
