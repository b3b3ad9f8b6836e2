"""Four in a Row."""

from rules.classic.board import Board

__all__ = ["Board"]
