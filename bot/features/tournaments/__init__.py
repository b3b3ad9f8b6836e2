"""Swiss, knockout and round-robin events."""

FEATURES = ()
