"""The compiled part of the solver. docs/methods.md explains it."""
