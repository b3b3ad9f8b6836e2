"""Pictures of ratings and results, for any game."""
