"""The permissions that the bot uses, and their names."""

import discord
from discord import Permissions

from bot.ui.markup import listing

NEEDED = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    embed_links=True,
    add_reactions=True,
    read_message_history=True,
    manage_messages=True,
)
IN_DIRECT_MESSAGES = NEEDED & ~Permissions(manage_messages=True, create_public_threads=True)

_NAMES = {
    "view_channel": "View Channel",
    "send_messages_in_threads": "Send Messages in Threads",
    "manage_guild": "Manage Server",
}


def where_invoked(interaction: discord.Interaction) -> Permissions:
    return interaction.app_permissions if interaction.guild_id else IN_DIRECT_MESSAGES


def to_post(in_thread: bool) -> str:
    return "send_messages_in_threads" if in_thread else "send_messages"


def missing(permissions: Permissions, *flags: str) -> str:
    """The names that Discord's settings give to those flags that are off; empty if none is."""
    lacking = [flag for flag in flags if not getattr(permissions, flag)]
    return listing([_NAMES.get(flag, flag.replace("_", " ").title()) for flag in lacking])
