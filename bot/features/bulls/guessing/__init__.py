"""`/guess`, and finding the game that a guess is for."""
