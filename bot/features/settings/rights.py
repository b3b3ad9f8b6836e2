"""The page of /settings that says what the bot may not do in this channel, and what that costs."""

import discord

from bot.chat import permissions
from bot.chat.markup import lines, small
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.delivery.threads import Threads
from bot.features.settings import screens
from bot.store.servers import ServerSettings
from render.common.language import N_

_NO_GAME = N_("No game can start here.")
_NO_THREADS = N_("No threads, so one game at a time.")
_NO_PICTURES = N_("Text and emoji stand in for pictures.")
_CUT_SHORT = N_("A long text in place of a picture is cut short.")
_NO_REACTIONS = N_("Moves are by button only.")
_REACTIONS_STAY = N_("Reactions stay on, and taking one off plays it too.")


def losses(reply: Reply, server: ServerSettings, threads: Threads) -> list[str]:
    """A line for each thing that is lost here. What this server does not use costs nothing."""
    to_play = "view_channel", permissions.to_post(reply.place.parent_id is not None)
    needs = {
        _NO_GAME: to_play,
        _NO_THREADS: tuple(flag for flag in threads.needs(reply.place) if flag not in to_play),
        _NO_PICTURES: ("attach_files",),
        _CUT_SHORT: ("embed_links",),
    }
    if server.reactions:
        needs[_NO_REACTIONS] = ("add_reactions", "read_message_history")
        needs[_REACTIONS_STAY] = ("manage_messages",)
    return [
        f"- **{names}**\n  {reply.say(cost)}"
        for cost, flags in needs.items()
        if (names := permissions.missing(reply.say, reply.permissions, *flags))
    ]


def rights_screen(reply: Reply, server: ServerSettings, threads: Threads) -> Screen:
    say, guild = reply.say, reply.interaction.guild
    here = f"<#{reply.channel_id}>"
    if lost := losses(reply, server, threads):
        advice = say(
            "In {channel} I lack these. Edit Channel > Permissions grants them.", channel=here
        )
        verdict = lines(advice, *lost)
    else:
        verdict = say("✅ I have every permission that I need in {channel}.", channel=here)
    # The permission looks granted there, and only using it would tell.
    if server.reactions and guild and guild.mfa_level is discord.MFALevel.require_2fa:
        note = say("This server requires 2FA, so I can clear reactions only if my owner has it on.")
        verdict = lines(verdict, small(note))
    return Screen(lines(screens.title(say("Permissions")), verdict), rows=[[screens.back(say)]])
