"""A user's own data."""

from bot.features.privacy.command import Privacy

FEATURES = (Privacy,)
