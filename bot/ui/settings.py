"""The private panel of a server's settings."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import ButtonStyle, ChannelType, SelectOption

from bot.store.servers import ServerSettings
from bot.ui.invitations import house_rules
from bot.ui.markup import lines, listing
from bot.ui.screen import MENU_LIMIT, Control, Screen, button, control_id, menu
from rules.match.house_rules import BEST_OF, CLASSIC_CLOCKS, Choices, First, Takebacks, settle

_RATED, _USUAL = "rated", "usual"
_OPTIONS: Mapping[str, Mapping[str, str]] = {
    "best_of": {str(n): "One game" if n == 1 else f"Best of {n}" for n in BEST_OF},
    "clock": {str(s): f"{s} seconds a move" if s else "No clock" for s in CLASSIC_CLOCKS},
    "takebacks": {
        _RATED: "Rated, no takebacks",
        Takebacks.NONE: "Casual, no takebacks",
        Takebacks.ONE: "Casual, one takeback each",
        Takebacks.UNLIMITED: "Casual, unlimited takebacks",
    },
    "first": {
        _USUAL: "First move: challenger, or a coin in a series",
        **{first: f"First move: {first}" for first in First},
    },
}
_PLACEHOLDERS = {
    "best_of": "Best of",
    "clock": "Clock",
    "takebacks": "Rated or takebacks",
    "first": "First move",
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]

RESET_DONE = "✅ The leaderboards are reset. Past games stay in `/history`."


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


def settings_screen(server: ServerSettings, remark: str = "") -> Screen:
    settled = settle(Choices(), server.defaults)
    current = {
        "best_of": str(settled.best_of),
        "clock": str(settled.clock),
        "takebacks": _RATED if settled.rated else settled.takebacks,
        "first": server.defaults.first or _USUAL,
    }
    menus = [
        menu(
            _PLACEHOLDERS[name],
            [
                SelectOption(label=label, value=v, default=v == current[name])
                for v, label in options.items()
            ],
            *("default", name),
        )
        for name, options in _OPTIONS.items()
    ]
    buttons = [
        button("Channels", "settings", "channels"),
        button("Reset leaderboard", "settings", "reset", style=ButtonStyle.danger),
    ]
    content = lines(
        remark,
        "⚙️ **Server settings**",
        f"Default for `/challenge`: {house_rules(settled)}",
        _where(server),
        "-# Changes are saved at once. An option given in a command beats the default.",
    )
    return Screen(content, rows=[*([one] for one in menus), buttons])


def channels_screen(server: ServerSettings) -> Screen:
    picker: Control = discord.ui.ChannelSelect(
        custom_id=control_id("channels", "menu"),
        placeholder="Channels where games may start",
        channel_types=_CHANNEL_TYPES,
        min_values=0,
        max_values=MENU_LIMIT,
        default_values=[discord.Object(c, type=discord.abc.GuildChannel) for c in server.channels],
    )
    buttons = [button("Allow everywhere", "channels", "all"), button("Back", "settings", "main")]
    return Screen(lines("⚙️ **Channels**", _where(server)), rows=[[picker], buttons])


def reset_question() -> Screen:
    row = [
        button("Reset", "reset", style=ButtonStyle.danger),
        button("Back", "settings", "main"),
    ]
    return Screen(
        "**Reset this server's leaderboards?** Everyone's rating and record start again, in both"
        " games. Past games stay in `/history`. This cannot be undone.",
        rows=[row],
    )


def channel_list(channels: tuple[int, ...]) -> str:
    return listing([f"<#{channel}>" for channel in channels])


def _where(server: ServerSettings) -> str:
    if not server.channels:
        return "Games may start in any channel."
    return f"Games may start in {channel_list(server.channels)}, threads included."
