"""Four in a Row on Discord."""
