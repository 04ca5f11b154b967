"""A head solve: the bot guesses a secret that someone keeps in their head."""
