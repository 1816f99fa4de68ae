"""A post-flop solver for two players. See docs/reference/solver.md."""

from equity.solver.node import Node, Play
from equity.solver.run import Question, solve
from equity.solver.solution import Solution, load_solution

__all__ = ["Node", "Play", "Question", "Solution", "load_solution", "solve"]
