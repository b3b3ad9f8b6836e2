"""The tile game on Discord."""
