"""The private panel of a server's settings."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import ButtonStyle, ChannelType, SelectOption

from bot.chat.house_rules import best_of, clock, house_rules
from bot.chat.markup import channel_list, lines, small
from bot.chat.screen import MENU_LIMIT, Control, Screen, button, control_id, menu
from bot.store.servers import ServerSettings
from render.common.language import Language
from rules.match.house_rules import BEST_OF, CLOCKS, Choices, First, Takebacks, settle

_RATED, _USUAL = "rated", "usual"
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


def with_default(defaults: Choices, name: str, value: str) -> Choices:
    """The defaults after one of the panel's menus was used."""
    if name == "best_of":
        return replace(defaults, best_of=int(value))
    if name == "clock":
        return replace(defaults, clock=int(value))
    if name == "first":
        return replace(defaults, first=None if value == _USUAL else First(value))
    rated = value == _RATED
    return replace(defaults, rated=rated, takebacks=None if rated else Takebacks(value))


def settings_screen(say: Language, server: ServerSettings, remark: str = "") -> Screen:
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
        _USUAL: say("First move: challenger, or a coin in a series"),
        First.CHALLENGER: say("First move: challenger"),
        First.OPPONENT: say("First move: opponent"),
        First.COIN: say("First move: coin"),
    }
    stakes = _RATED if settled.rated else settled.takebacks
    rows = [
        [_default_menu("best_of", say("Best of"), games, str(settled.best_of))],
        [_default_menu("clock", say("Clock"), clocks, str(settled.clock))],
        [_default_menu("takebacks", say("Rated or takebacks"), takebacks, stakes)],
        [_default_menu("first", say("First move"), firsts, server.defaults.first or _USUAL)],
        [
            button(say("Channels"), "settings", "channels"),
            button(say("Reset leaderboard"), "settings", "reset", style=ButtonStyle.danger),
        ],
    ]
    content = lines(
        remark,
        say("⚙️ **Server settings**"),
        say("Default for `/challenge`: {settings}", settings=house_rules(say, settled)),
        _where(say, server),
        small(say("Changes are saved at once. An option given in a command beats the default.")),
    )
    return Screen(content, rows=rows)


def channels_screen(say: Language, server: ServerSettings) -> Screen:
    picker: Control = discord.ui.ChannelSelect(
        custom_id=control_id("channels", "menu"),
        placeholder=say("Channels where games may start"),
        channel_types=_CHANNEL_TYPES,
        min_values=0,
        max_values=MENU_LIMIT,
        default_values=[discord.Object(c, type=discord.abc.GuildChannel) for c in server.channels],
    )
    buttons = [button(say("Allow everywhere"), "channels", "all"), _back(say)]
    return Screen(lines(f"⚙️ **{say('Channels')}**", _where(say, server)), rows=[[picker], buttons])


def reset_question(say: Language) -> Screen:
    question = say(
        "**Reset this server's leaderboards?** Everyone's rating and record start again, in every"
        " game. Past games stay in `/history`. This cannot be undone."
    )
    reset = button(say("Reset"), "reset", style=ButtonStyle.danger)
    return Screen(question, rows=[[reset, _back(say)]])


def _default_menu(name: str, placeholder: str, labels: Mapping[str, str], chosen: str) -> Control:
    options = [SelectOption(label=text, value=v, default=v == chosen) for v, text in labels.items()]
    return menu(placeholder, options, "default", name)


def _back(say: Language) -> Control:
    return button(say("Back"), "settings", "main")


def _where(say: Language, server: ServerSettings) -> str:
    if not server.channels:
        return say("Games may start in any channel.")
    channels = channel_list(say, server.channels)
    return say("Games may start in {channels}, threads included.", channels=channels)
