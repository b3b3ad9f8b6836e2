"""The Discord bot."""

from bot.app import create_bot
from bot.config import load_config

__all__ = ["create_bot", "load_config"]
