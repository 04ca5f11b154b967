"""A stand-in for Discord on loopback, for what a simulator in the same process cannot show."""
