"""The daily puzzles, the post that announces them, and the streak reminder."""
