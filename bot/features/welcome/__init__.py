"""Saying hello to a server."""
