"""A review asks thousands of questions, so it waits far less for a count than `calculate` does."""

from equity.engine import Request

QUICK = Request("auto", target=0.001, seed=0, patience=0.01)
CAREFUL = Request("auto", target=0.0002, seed=0, patience=0.1)  # for an all-in
