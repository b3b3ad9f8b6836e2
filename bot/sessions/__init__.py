"""Live matches by channel: locks, deadlines, computer turns. Nothing here knows of Discord."""
