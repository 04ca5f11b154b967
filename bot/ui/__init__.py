"""All the talking to Discord: who is served, and who gets which message."""
