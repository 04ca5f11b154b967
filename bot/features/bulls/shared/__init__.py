"""The shared game, in which a whole channel guesses one secret."""
