"""`python -m equity.engine.rebuild` counts the package's tables afresh."""

from equity.engine import matchups

if __name__ == "__main__":
    matchups.rebuild()
