"""The command behind each published figure. See docs/benchmarks.md."""
