"""The permissions that the bot uses, and their names."""

import discord
from discord import Permissions

from render.common.language import N_, Language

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
BY_TOKEN = Permissions(  # What answering an interaction can stand in for.
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
)

# As Discord's settings have them.
NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "attach_files": N_("Attach Files"),
    "embed_links": N_("Embed Links"),
    "add_reactions": N_("Add Reactions"),
    "read_message_history": N_("Read Message History"),
    "manage_messages": N_("Manage Messages"),
    "manage_guild": N_("Manage Server"),
    "manage_events": N_("Manage Events"),
    "manage_roles": N_("Manage Roles"),
}


def where_invoked(interaction: discord.Interaction) -> Permissions:
    return interaction.app_permissions if interaction.guild_id else IN_DIRECT_MESSAGES


def to_post(in_thread: bool) -> str:
    return "send_messages_in_threads" if in_thread else "send_messages"


def missing(say: Language, permissions: Permissions, *flags: str) -> str:
    """The names of those flags that are off; empty if none is."""
    names = [say(NAMES[flag]) for flag in flags if not getattr(permissions, flag)]
    return say.listing(names) if names else ""  # Every board asks, and Babel is slow.
