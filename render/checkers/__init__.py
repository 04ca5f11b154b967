"""Pictures of Chinese checkers."""
