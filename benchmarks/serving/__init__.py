"""The whole bot as a process, against the tests' stand-in Discord on loopback."""
