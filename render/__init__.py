"""What the games look like. A view goes in; bytes or text come out."""

from render.classic.board import board_png

__all__ = ["board_png"]
