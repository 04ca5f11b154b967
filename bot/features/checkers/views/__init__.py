"""The messages of Chinese checkers."""
