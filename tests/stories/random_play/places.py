"""Where the visitors can be, and what they see there."""

from dataclasses import dataclass

import discord
import simcord
from simcord.backend.access import channel_accessible
from simcord.components import walk_components

_USER_INSTALL = 1


@dataclass(frozen=True)
class Seat:
    """A user in a channel. In the bot's DM the actor is the user, and elsewhere the member."""

    actor: simcord.MemberActor | simcord.UserHandle
    channel: simcord.ChannelHandle

    def __str__(self):
        return f"{self.actor.name} in {self.channel.name or 'a DM'}"


def pressable(message):
    listed = walk_components(message.components)
    return [c for c in listed if c.get("custom_id") and not c.get("disabled")]


def kind_of(control):
    return control["custom_id"].split(":")[0]


class Places:
    """Two channels with their threads, the bot's DMs, and three chats out of the bot's reach."""

    def __init__(self, club):
        self._backend = backend = club.env.backend
        self.members = [club.ann, club.bob, club.cat, club.dan, club.mod]
        self.channels = [club.channel, club.guild.create_text_channel("more")]
        self.outside = [club.channel_outside(club.ann, is_private) for is_private in (False, True)]
        self._installer = club.ann
        kind = discord.ChannelType.private_thread.value
        thread = backend.create_thread(club.channel.id, "private", club.ann.id, type=kind)
        thread.thread_members |= dict.fromkeys((club.bob.id, club.mod.id), backend.now_iso())
        (self.private_thread,) = club.channel.threads

    def seats(self, channel_id=None):
        threads = [thread for channel in self.channels for thread in channel.threads]
        shared = (*self.channels, *threads, *self.outside)
        seats = [Seat(member, channel) for member in self.members for channel in shared]
        seats += [Seat(member.user, member.user.dm_channel) for member in self.members]
        return [
            seat
            for seat in seats
            if channel_id in (None, seat.channel.id)
            and channel_accessible(self._backend, seat.channel.id, seat.actor.id)
        ]

    def seat_of(self, user_id, channel_id):
        return next((seat for seat in self.seats(channel_id) if seat.actor.id == user_id), None)

    def is_outside(self, seat):
        return any(channel.id == seat.channel.id for channel in self.outside)

    def is_shut(self, channel_id):
        """Whether the bot's own calls are refused there."""
        return any(channel.id == channel_id for channel in (*self.outside, self.private_thread))

    def message(self, channel_id, message_id):
        return self._backend.messages.get(channel_id, {}).get(message_id)

    def visible(self, seat):
        """The messages that have a control, oldest first."""
        messages = self._backend.messages.get(seat.channel.id, {}).values()
        return [m for m in messages if m.visible_to(seat.actor.id) and pressable(m)]

    def commands(self, seat, kind=discord.AppCommandType.chat_input):
        where = {"user_id": seat.actor.id, "channel_id": seat.channel.id}
        listed = self._backend.visible_commands(**where, type=kind.value)
        if not self.is_outside(seat):
            return listed
        installed = [c for c in listed if _USER_INSTALL in (c.get("integration_types") or ())]
        return installed if seat.actor.id == self._installer.id else []
