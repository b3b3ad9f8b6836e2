"""Starting a match, playing it and playing it again."""

from bot.features.play.inviting import Inviting
from bot.features.play.leaving import Leaving
from bot.features.play.playing import Playing
from bot.features.play.reacting import Reacting
from bot.features.play.rematch import Rematch

FEATURES = (Inviting, Leaving, Playing, Reacting, Rematch)
