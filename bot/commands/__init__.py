"""Thin handlers: read the interaction, call a session, send a view."""
