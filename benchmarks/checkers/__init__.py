"""The checkers engine's benchmarks. See docs/contributors/checkers-engine.md."""
