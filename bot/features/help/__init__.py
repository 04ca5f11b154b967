"""How to play: `/help`, and the bot's hello to a new server."""
