"""`python -m equity.engine.rebuild` counts the package's tables afresh."""

from equity.engine import matchups, orderings

if __name__ == "__main__":
    matchups.rebuild()
    orderings.rebuild()
