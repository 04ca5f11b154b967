"""Commands that rebuild the files that ship with the bot."""
