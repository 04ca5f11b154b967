"""Exporting and forgetting a person."""
