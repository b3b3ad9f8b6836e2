"""Messages, controls, the publisher, and every sentence that a player reads."""
