"""The bot solves a secret that it has been given."""
