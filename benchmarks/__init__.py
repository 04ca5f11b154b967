"""The command behind each published figure. See docs/contributors/benchmarks.md."""
