"""What the games are. Nothing here knows of Discord, pictures, storage or the time of day."""

from rules.errors import IllegalMove

__all__ = ["IllegalMove"]
