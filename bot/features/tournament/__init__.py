"""Tournaments: rounds of ordinary games, with standings and a podium."""
