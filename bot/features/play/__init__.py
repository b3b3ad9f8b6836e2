"""Starting a match, playing it and playing it again."""
