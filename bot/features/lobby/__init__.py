"""Invitations, lobbies and rematches, for any game."""
