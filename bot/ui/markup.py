"""Discord's markup, and keeping users' text out of it."""

import re
from collections.abc import Sequence
from datetime import datetime

from bot.store.records import DIRECT_MESSAGES, Place
from render.common.names import visible_name

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#+:.@/-]")
_MASS_MENTION = re.compile("@(?=everyone|here)")


def plain_name(name: str) -> str:
    return visible_name(name) or "Player"


def escape(name: str) -> str:
    """A name that shows as typed: no formatting, link, mention, timestamp or custom emoji."""
    return escape_text(plain_name(name))


def escape_text(text: str) -> str:
    # discord.py's own escapers let links, channel mentions and timestamps through.
    return _MASS_MENTION.sub("@\u200b", _MARKUP.sub(r"\\\g<0>", text))


def relative(time: datetime) -> str:
    """Such as "in 20 seconds". Discord keeps it current, with no edit."""
    return f"<t:{int(time.timestamp())}:R>"


def time_of_day(time: datetime) -> str:
    """In the reader's own time zone."""
    return f"<t:{int(time.timestamp())}:t>"


def link(place: Place, message_id: int | None) -> str:
    if message_id is None:
        return f"<#{place.channel_id}>"
    server = "@me" if place.guild_id == DIRECT_MESSAGES else place.guild_id
    return f"https://discord.com/channels/{server}/{place.channel_id}/{message_id}"


def listing(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))
