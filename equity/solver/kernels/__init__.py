"""The compiled part of the solver. docs/solver.md explains it."""
