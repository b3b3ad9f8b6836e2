"""All SQL, and the numbered migrations. Nothing here knows of Discord."""
