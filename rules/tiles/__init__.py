"""The tile game: 2 to 4 players lay tiles to complete secret missions."""

from rules.tiles.game import Game
from rules.tiles.move import Move
from rules.tiles.pieces import Mission, Tile

__all__ = ["Game", "Mission", "Move", "Tile"]
