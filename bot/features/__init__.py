"""What all games share. Each folder holds one feature's commands, screens and words."""
