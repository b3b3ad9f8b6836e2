"""A server's settings."""

from bot.features.settings.command import Settings

FEATURES = (Settings,)
