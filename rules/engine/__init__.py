"""The exact Four in a Row solver. Importing it is cheap: numba and the book load on first use."""

from rules.engine.solver import analyse, solve

__all__ = ["analyse", "solve"]
