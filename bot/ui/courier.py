"""Gets one board into its channel: by a click's answer, an edit or a new message."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from hashlib import blake2b

from discord import Message, Permissions

from bot.sessions.live import LiveMatch
from bot.sessions.sessions import Clock
from bot.ui import permissions
from bot.ui.faults import DISCORD_ERRORS, Fault, classify, describe, with_text_fallback
from bot.ui.match_screen import match_screen
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.venue import Venues
from rules.games import Kind

log = logging.getLogger(__name__)

_Call = Callable[[Screen], Awaitable[Message]]

_REPOST_GAP = timedelta(minutes=1)


class Blocked(Exception):
    """The bot may not show the board there for now."""


class Courier:
    def __init__(self, venues: Venues, clock: Clock) -> None:
        self._venues = venues
        self._clock = clock

    async def deliver(self, live: LiveMatch, reply: Reply | None, repost: bool) -> int | None:
        """Show the newest state. Gives the id of a board that this one replaces, to be deleted.

        Raises Blocked, or the error of a Discord call.
        """
        old_id = live.delivery.message_id
        if old_id and not repost:
            if self._is_buried(live):
                with suppress(Blocked):  # A buried board is better than a stale one.
                    await self._post(live, None)
                    return old_id
            try:
                await self._edit(live, old_id, reply)
                return None
            except DISCORD_ERRORS as error:
                fault = classify(error)
                if fault is Fault.MESSAGE_GONE:
                    live.delivery.message_id = old_id = None
                elif fault is not Fault.NOT_EDITABLE:
                    raise
        await self._post(live, reply)
        return old_id

    def _is_buried(self, live: LiveMatch) -> bool:
        venue = self._venues.of(live)
        return (
            venue.is_buried
            and live.match.position != live.delivery.position
            and (venue.posted_at is None or self._clock() - venue.posted_at >= _REPOST_GAP)
            and self._venues.may_post(live)
        )

    async def _edit(self, live: LiveMatch, message_id: int, reply: Reply | None) -> None:
        allowed, delivery = self._venues.permissions(live), live.delivery
        if reply and reply.clicked_id != message_id:
            reply = None
        may_edit = self._venues.may_touch(live)
        if not (reply or may_edit):
            raise Blocked
        delivery.clears_reactions &= allowed.manage_messages
        match, sent_at = live.match, self._clock()
        screen = await self._compose(live, allowed, delivery.clears_reactions)
        if not (reply and await self._answer(live, reply, screen)):
            if not may_edit:
                raise Blocked
            message = self._venues.message(live.place, message_id)
            await self._call(live, lambda s: message.edit(**s.to_edit()), screen, "view_channel")
        delivery.revision, delivery.position = match.revision, match.position
        self._venues.of(live).sent_at = sent_at

    async def _answer(self, live: LiveMatch, reply: Reply, screen: Screen) -> bool:
        """Edit through the click, which costs nothing against the bot's rate limit."""
        try:
            await reply.update(screen, self._no_uploads(live))
        except DISCORD_ERRORS as error:
            log.info("Match %d: a click could not edit its board (%s).", live.id, describe(error))
            await reply.defer()
            return False
        return True

    async def _post(self, live: LiveMatch, reply: Reply | None) -> None:
        if reply and reply.channel_id != live.place.channel_id:
            reply = None
        may_post, allowed = self._venues.may_post(live), self._venues.permissions(live)
        if not (reply or may_post):
            raise Blocked
        match, sent_at, delivery = live.match, self._clock(), live.delivery
        screen = await self._compose(live, allowed, allowed.manage_messages)
        message_id = None
        # A command needs an answer anyway, and an answer needs no Send Messages.
        if reply and (reply.clicked_id is None or not may_post):
            if reply.clicked_id:
                await reply.defer()  # So that the clicked message can still be edited afterwards.
            with suppress(*DISCORD_ERRORS):
                message_id = await reply.public(screen)
        if message_id is None:
            if not may_post:
                raise Blocked
            message_id = await self._send(live, screen, match.revision)
        delivery.message_id, delivery.seeded = message_id, False
        delivery.revision, delivery.position = match.revision, match.position
        delivery.clears_reactions = allowed.manage_messages
        venue = self._venues.of(live)
        venue.sent_at, venue.below = sent_at, ()
        venue.posted_at = sent_at if match.position else None

    async def _send(self, live: LiveMatch, screen: Screen, revision: int) -> int:
        # With the same nonce, Discord does not post a retry twice.
        attempt = f"{live.id} {revision} {live.delivery.message_id} {self._venues.of(live).sent_at}"
        nonce = blake2b(attempt.encode(), digest_size=12).hexdigest()
        channel = self._venues.channel(live.place)
        flag = permissions.to_post(live.place.parent_id is not None)
        return await self._call(
            live, lambda s: channel.send(**s.to_send(), nonce=nonce), screen, flag
        )

    async def _call(self, live: LiveMatch, call: _Call, screen: Screen, needs: str) -> int:
        try:
            sent = await with_text_fallback(
                call, screen, self._venues.permissions(live), self._no_uploads(live)
            )
        except DISCORD_ERRORS as error:
            if classify(error) is not Fault.FORBIDDEN:
                raise
            log.warning("Match %d: Discord refused its board (%s).", live.id, describe(error))
            self._venues.note_refused(live, needs)
            raise Blocked from error
        return sent.id

    def _no_uploads(self, live: LiveMatch) -> Callable[[], None]:
        return partial(self._venues.note_refused, live, "attach_files")

    async def _compose(self, live: LiveMatch, allowed: Permissions, clears: bool) -> Screen:
        wanted = [permissions.to_post(live.place.parent_id is not None), "attach_files"]
        if live.match.game.kind is Kind.CLASSIC and not live.match.outcome:
            wanted += ["add_reactions", "read_message_history"]
        granted = self._venues.granted(live.place)
        # discord.py turns off whatever depends on a missing permission, so name only the root.
        lacking = (
            permissions.missing(granted, "view_channel")
            or permissions.missing(granted, wanted[0])
            or permissions.missing(granted, *wanted[1:])
        )
        return await match_screen(
            live, self._clock(), pictures=allowed.attach_files, toggles=not clears, lacking=lacking
        )
