"""Pictures of the daily puzzles."""
