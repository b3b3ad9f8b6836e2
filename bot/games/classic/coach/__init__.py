"""What the solver teaches."""
