"""One thin cog a topic: translate, call a session or a query, reply."""
