"""The checkers engine's benchmarks. docs/checkers-engine.md has their commands and results."""
