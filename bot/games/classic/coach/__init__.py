"""What the solver teaches."""

from bot.games.classic.coach.hints import Hints
from bot.games.classic.coach.puzzles import Puzzles
from bot.games.classic.coach.review import Reviews

FEATURES = (Hints, Reviews, Puzzles)
