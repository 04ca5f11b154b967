"""Stats and leaderboards."""
