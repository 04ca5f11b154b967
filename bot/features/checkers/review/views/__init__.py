"""The cards of a review."""
