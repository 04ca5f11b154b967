"""What a moderator can do about one member."""
