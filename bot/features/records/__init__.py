"""What has been played: a file for each command, with its screen."""

from bot.features.records.history import History
from bot.features.records.leaderboard import Leaderboard
from bot.features.records.nicknames import Nicknames
from bot.features.records.replay import Replay
from bot.features.records.stats import Stats

FEATURES = (Leaderboard, Stats, History, Replay, Nicknames)
