"""Plain text in a DM."""
