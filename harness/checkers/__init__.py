"""Players and matches, for both the tests and the benchmarks of checkers."""
