"""What the tests and the benchmarks share. It imports neither."""
