"""The computer player of the tile game."""
