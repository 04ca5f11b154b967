"""All the talking to Discord: who gets which message, and what happens when that fails."""
