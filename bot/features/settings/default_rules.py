"""The page of /settings for the rules that a challenge has unless it names others."""

from collections.abc import Mapping
from dataclasses import replace

from discord import SelectOption

from bot.chat.house_rules import best_of, clock
from bot.chat.markup import lines, small
from bot.chat.screen import Control, Screen, menu
from bot.features.settings import screens
from bot.store.servers import ServerSettings
from render.common.language import Language
from rules.match.house_rules import BEST_OF, CLOCKS, Choices, First, Opening, Takebacks, settle

_RATED, _USUAL = "rated", "usual"


def with_default(defaults: Choices, name: str, value: str) -> Choices:
    """The defaults after one of the page's menus was used."""
    if name == "best_of":
        return replace(defaults, best_of=int(value))
    if name == "clock":
        return replace(defaults, clock=int(value))
    if name == "first":
        return replace(defaults, first=None if value == _USUAL else First(value))
    rated = value == _RATED
    return replace(defaults, rated=rated, takebacks=None if rated else Takebacks(value))


def rules_screen(say: Language, server: ServerSettings) -> Screen:
    settled = settle(Choices(), server.defaults)
    games = {str(number): best_of(say, number) for number in BEST_OF}
    clocks = {str(s): clock(say, s) if s else say("No clock") for s in CLOCKS}
    takebacks = {
        _RATED: say("Rated, no takebacks"),
        Takebacks.NONE: say("Casual, no takebacks"),
        Takebacks.ONE: say("Casual, one takeback each"),
        Takebacks.UNLIMITED: say("Casual, unlimited takebacks"),
    }
    firsts = {
        _USUAL: say("Challenger first; coin in a series"),
        First.CHALLENGER: say("First move: challenger"),
        First.OPPONENT: say("First move: opponent"),
        First.COIN: say("First move: coin"),
    }
    stakes = _RATED if settled.rated else settled.takebacks
    is_balanced = settled.opening is Opening.BALANCED
    opening = screens.switch(say("Balanced opening"), screens.Switch.OPENING, is_balanced)
    rows = [
        [_menu("best_of", say("Best of"), games, str(settled.best_of))],
        [_menu("clock", say("Clock"), clocks, str(settled.clock))],
        [_menu("takebacks", say("Rated or takebacks"), takebacks, stakes)],
        [_menu("first", say("First move"), firsts, server.defaults.first or _USUAL)],
        [opening, screens.back(say)],
    ]
    content = lines(
        screens.title(say("Default rules")),
        screens.defaults_line(say, server),
        small(say("An option given in a command beats the default.")),
    )
    return Screen(content, rows=rows)


def _menu(name: str, placeholder: str, labels: Mapping[str, str], chosen: str) -> Control:
    options = [SelectOption(label=text, value=v, default=v == chosen) for v, text in labels.items()]
    return menu(placeholder, options, "default", name)
