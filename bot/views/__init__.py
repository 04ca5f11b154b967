"""State in, message out: text, controls and pictures."""
