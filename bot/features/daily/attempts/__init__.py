"""Playing a daily puzzle of any kind."""
