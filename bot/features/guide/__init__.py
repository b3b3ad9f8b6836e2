"""Help and the rules."""

from bot.features.guide.command import Guide

FEATURES = (Guide,)
