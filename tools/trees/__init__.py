"""The search for decision trees that tools/build_trees.py runs. See docs/contributors/solver.md."""
