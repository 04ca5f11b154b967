"""The rules and the players of both games. Internal: outside programs use `bullhop engine`."""
