"""The compiled part of the solver. docs/reference/solver.md explains it."""
