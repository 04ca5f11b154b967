"""The solver's messages, which are all private."""
