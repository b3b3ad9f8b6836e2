"""/games, and the DMs that call a player to a slow game."""

from bot.features.my_games.command import MyGames

FEATURES = (MyGames,)
