"""The kit that screens are made of: replies, controls, escaping and translation."""
