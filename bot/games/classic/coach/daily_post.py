"""Posting the daily puzzle in a channel, and the page of /settings that chooses it."""

import logging
from contextlib import suppress
from datetime import date, timedelta

import discord
from discord import ChannelType

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS, Fault, classify, describe
from bot.chat.markup import lines
from bot.chat.refusals import Denied
from bot.chat.reply import Reply
from bot.chat.screen import Control, Screen, button, control_id
from bot.chat.translation import language
from bot.features.feature import Feature, control, require_member_may
from bot.features.seasons.closing import is_posted
from bot.features.settings.screens import back, title
from bot.games.classic.coach import puzzle_screens as words
from bot.store import puzzle_tables
from bot.store.errors import StorageUnavailable
from bot.store.puzzle_tables import Post
from bot.store.records import Place
from render.common.language import N_

log = logging.getLogger(__name__)

_BEST_LISTED = 3
_NEEDED = ("view_channel", "send_messages")
_CANNOT_POST = N_("I cannot post in {channel} without {permissions}.")


class DailyPost(Feature):
    _is_posting = False

    async def cog_load(self) -> None:
        self.services.settings_pages["puzzle-settings"] = N_("Daily puzzle")

    @control("puzzle-settings")
    async def show_settings(self, reply: Reply) -> None:
        require_member_may(reply, "manage_guild")
        say, channel = reply.say, await puzzle_tables.post_channel(self.db, reply.guild_id)
        place = Place(reply.guild_id, channel or 0)
        if channel is None or self.services.channels.parent(place) is None:
            channel, state = None, say("Choose a channel, and I will post the puzzle there daily.")
        elif lacking := self._lacking(reply, channel):
            state = say(_CANNOT_POST, channel=f"<#{channel}>", permissions=lacking)
        else:
            message = N_("I post the puzzle in {channel} each day, at midnight UTC.")
            state = say(message, channel=f"<#{channel}>")
        picker: Control = discord.ui.ChannelSelect(
            custom_id=control_id("puzzle-channel", "menu"),
            channel_types=[ChannelType.text, ChannelType.news],
            default_values=[discord.Object(channel, type=discord.abc.GuildChannel)]
            if channel
            else [],
        )
        buttons = [button(say("Turn off"), "puzzle-channel", "off")] * bool(channel) + [back(say)]
        content = lines(title(say("Daily puzzle")), state)
        await reply.update(Screen(content, rows=[[picker], buttons]))

    @control("puzzle-channel")
    async def set_channel(self, reply: Reply, _used: str) -> None:
        """Serves the menu and `Turn off`, which chooses no channel."""
        require_member_may(reply, "manage_guild")
        channel = next(map(int, reply.values), None)
        if channel and (lacking := self._lacking(reply, channel)):
            raise Denied(_CANNOT_POST, channel=f"<#{channel}>", permissions=lacking)
        locale = reply.interaction.guild_locale or reply.interaction.locale
        await puzzle_tables.set_post(self.db, reply.guild_id, channel, locale.value)
        await self.show_settings(reply)

    async def sweep(self) -> None:
        if not self._is_posting:  # At midnight, many servers take many minutes.
            self._is_posting = True
            self.services.background.start(self._post_all(), "posting the daily puzzle")

    def _lacking(self, reply: Reply, channel_id: int) -> str:
        place, channels = Place(reply.guild_id, channel_id), self.services.channels
        granted = channels.granted(place) if channels.parent(place) else discord.Permissions.none()
        return permissions.missing(reply.say, granted, *_NEEDED)

    async def _post_all(self) -> None:
        try:
            with suppress(StorageUnavailable):
                today = self.clock().date()
                for post in await puzzle_tables.posts_due(self.db, today):
                    if self.services.is_ours(post.guild_id):
                        await self._post(post, today)
        finally:
            self._is_posting = False

    async def _post(self, post: Post, day: date) -> None:
        place, channels = Place(post.guild_id, post.channel_id), self.services.channels
        if not (channels.parent(place) and channels.granted(place).send_messages):
            return  # It stays due, and goes out when the channel or the right is back.
        screen, granted = await self._screen(post, day), channels.granted(place)
        if post.channel_id != await puzzle_tables.post_channel(self.db, post.guild_id):
            return  # A manager has changed it meanwhile.
        if not granted.read_message_history:  # After a crash, nothing would show that it went out.
            await puzzle_tables.set_posted(self.db, post, day)
        is_done = True
        try:
            if not await is_posted(channels, place, screen):
                nonce = f"{post.guild_id:x}:{day.toordinal():x}"  # For a try whose answer is lost.
                await channels.channel(place).send(**screen.to_send(), nonce=nonce)
        except DISCORD_ERRORS as error:
            log.warning("Channel %d got no daily puzzle (%s).", post.channel_id, describe(error))
            is_done = classify(error) not in (Fault.PASSING, Fault.RATE_LIMITED)
        await puzzle_tables.set_posted(self.db, post, day if is_done else None)

    async def _screen(self, post: Post, day: date) -> Screen:
        """With no board, since a solver's time runs from when they first see it."""
        say = language(self.services.languages.get(post.guild_id, post.locale))
        yesterday = day - timedelta(days=1)
        best = await puzzle_tables.solvers(self.db, post.guild_id, yesterday, _BEST_LISTED)
        content = lines(
            words.daily_title(say, day),
            say("Find the forced win. Your time starts when you open it."),
            say("Yesterday's best:") if best else None,
            *(words.solver_line(say, solver) for solver in best),
        )
        return Screen(content, rows=[[words.today_button(say), words.solvers_button(say)]])
