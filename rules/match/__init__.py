"""What all games share: seats, turn, clock, offers, endings and series. `step` changes it."""
