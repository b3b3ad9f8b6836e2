"""The games on offer. A new one is a line here."""

from bot.games.classic.face import ClassicFace
from bot.games.tiles.face import TilesFace

GAMES = (
    ClassicFace(),
    TilesFace(),
)
