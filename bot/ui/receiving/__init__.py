"""Commands, presses and forms on their way in."""
