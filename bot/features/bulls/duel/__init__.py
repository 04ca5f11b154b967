"""Duels: each side sets a secret, and they take turns guessing the other's."""
