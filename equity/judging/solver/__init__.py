"""Heads-up streets: each is solved, and played out against the read, and a verdict needs both."""
