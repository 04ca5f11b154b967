"""Taking a move back."""
