"""Three lessons for a first-time player."""
