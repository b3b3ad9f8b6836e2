"""The pictures of Four in a Row."""
