"""What the daily looks like: an attempt, the server's post, and a reminder."""
