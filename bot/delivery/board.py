"""One match's message: what its channel was last sent, and how to bring that up to date.

Nothing else changes a match's `delivery`. `boards` decides when to call `catch_up`.
"""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import discord

from bot.chat.face import Face
from bot.chat.faults import DISCORD_ERRORS, Fault, classify
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.delivery import pings, sending
from bot.delivery.access import Access
from bot.delivery.channels import Channels
from bot.delivery.drawing import draw
from bot.delivery.reactions import Reactions
from bot.delivery.retries import Retries
from bot.sessions.background import Background
from bot.sessions.live import LiveMatch
from bot.sessions.sessions import Clock, Sessions
from bot.store.database import Database
from bot.store.errors import StorageUnavailable
from rules.match.commands import Abandon, Hidden, Shown

_BURIED_UNDER = 15
_REPOST_GAP = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Tools:
    """What every board works with."""

    db: Database
    sessions: Sessions
    channels: Channels
    clock: Clock
    background: Background
    refresh: Callable[["Board"], None]  # Asks for a `catch_up`, if there is work.


class Board:
    def __init__(self, live: LiveMatch, face: Face, tools: Tools) -> None:
        self.live = live
        self.access = Access(tools.channels, live.place, tools.clock)
        self.reactions = Reactions(face.reactions, self.access, tools.clock)
        self.retries = Retries(tools.clock)
        self._face = face
        self._tools = tools
        # None of the rest needs to survive a restart.
        self._is_gone = False
        self._is_unsaved = False
        self._has_complained = False
        self._below: tuple[int, ...] = ()  # The newest messages under the board.
        self._posted_at: datetime | None = None
        self._sent_at: datetime | None = None  # When the newest board left.
        self._confirmed_position = -1

    @property
    def has_work(self) -> bool:
        match = self.live.match
        if self.live.is_behind or self._is_unsaved or self._is_ping_due:
            return True
        return not match.outcome and (self._is_gone or not match.turn.shown or self._wants_seeding)

    @property
    def position_seen(self) -> int:
        """The gateway can confirm a board before its call returns."""
        return max(self.live.delivery.position, self._confirmed_position)

    def note_edited(self, position: int) -> None:
        self._confirmed_position = position

    def note_below(self, message_id: int) -> None:
        self._below = (*self._below[-2 * _BURIED_UNDER :], message_id)

    def note_deleted(self, message_ids: Set[int]) -> None:
        self._below = tuple(other for other in self._below if other not in message_ids)
        if self.live.delivery.ping_id in message_ids:
            self._note(ping_id=None)
        if (board_id := self.live.delivery.message_id) and board_id in message_ids:
            self._note(message_id=None)
            self.retries.note_deleted(discord.utils.snowflake_time(board_id))
            self._tools.refresh(self)

    def note_reactions_cleared(self) -> None:
        self._note(seeded=False)
        self._tools.refresh(self)

    def note_channel_gone(self) -> None:
        self._is_gone = True
        self.retries.release()
        self._tools.refresh(self)

    async def take_off(self, event: discord.RawReactionActionEvent) -> None:
        if not await self.reactions.take_off(event):
            self._note(revision=0)  # The board must now say that removing one plays too.
            self._tools.refresh(self)

    async def complain(self, text: str | None) -> None:
        """Tell the channel of a trouble, once until it is over, which None says."""
        is_news, self._has_complained = not self._has_complained, text is not None
        if text and is_news and self.access.may_post:
            with suppress(*DISCORD_ERRORS):
                await self.access.channel.send(**Screen(text).to_send())

    async def stop_clock(self) -> None:
        """Nobody can move, so the turn starts again once it can be shown."""
        if self.live.match.turn.shown and not self.live.match.outcome:
            with suppress(StorageUnavailable):  # That stops the clock too.
                await self._tools.sessions.submit(self.live, Hidden())

    async def catch_up(self, reply: Reply | None, repost: bool) -> None:
        """Raises Blocked, StorageUnavailable or the error of a Discord call."""
        live, replaced = self.live, None
        if self._is_gone:
            await self._write_off()
            return
        if repost or live.is_behind:
            replaced = await self._show(reply, repost)
            self._is_unsaved = True
        if reply and reply.clicked_id:
            await reply.defer()  # What follows may take longer than a click can wait.
        self._tend_reactions()
        try:
            if self._is_unsaved or not (live.match.outcome or live.match.turn.shown):
                await self._save()
        finally:
            if replaced:
                await self.access.delete(replaced)
        if self._is_ping_due and not live.is_behind and not self.retries.is_held:
            await self._replace_ping()

    def _note(self, **changes: Any) -> None:
        self.live.delivery = replace(self.live.delivery, **changes)

    async def _show(self, reply: Reply | None, repost: bool) -> int | None:
        """Gives the id of a board that this one replaces."""
        old_id = self.live.delivery.message_id
        if old_id and not repost:
            if self._is_buried:
                with suppress(sending.Blocked):  # A buried board is better than a stale one.
                    await self._post(None)
                    return old_id
            try:
                await self._edit(old_id, reply)
                return None
            except DISCORD_ERRORS as error:
                if classify(error) is Fault.MESSAGE_GONE:
                    self._note(message_id=(old_id := None))
                elif classify(error) is not Fault.NOT_EDITABLE:
                    raise
        await self._post(reply)
        return old_id

    @property
    def _is_buried(self) -> bool:
        return (
            len(self._below) >= _BURIED_UNDER
            and self.live.match.position != self.live.delivery.position
            and (self._posted_at is None or self._tools.clock() - self._posted_at >= _REPOST_GAP)
        )

    def _draw(self, clears: bool) -> sending.Draw:
        return lambda: draw(self._face, self.live, self.access, self._tools.clock(), not clears)

    async def _edit(self, message_id: int, reply: Reply | None) -> None:
        match, sent_at = self.live.match, self._tools.clock()
        clears = self.live.delivery.clears_reactions and self.access.allowed.manage_messages
        if clears != self.live.delivery.clears_reactions:
            self._note(clears_reactions=clears)
        await sending.edit(self.access, message_id, self._draw(clears), reply)
        self._note(revision=match.revision, position=match.position)
        self._sent_at = sent_at

    async def _post(self, reply: Reply | None) -> None:
        live, match, sent_at = self.live, self.live.match, self._tools.clock()
        clears = self.access.allowed.manage_messages
        attempt = f"{live.id} {match.revision} {live.delivery.message_id} {self._sent_at}"
        message_id = await sending.post(self.access, self._draw(clears), reply, attempt)
        self._note(message_id=message_id, seeded=False, clears_reactions=clears)
        self._note(revision=match.revision, position=match.position)
        self._sent_at, self._below = sent_at, ()
        self._posted_at = sent_at if match.position else None

    @property
    def _wants_seeding(self) -> bool:
        return (
            not (self.live.delivery.seeded or self.live.match.outcome) and self.reactions.can_seed
        )

    def _tend_reactions(self) -> None:
        """Add a new board's, or clear a finished one's, without holding up play."""
        live, reactions, start = self.live, self.reactions, self._tools.background.start
        message_id, clears = live.delivery.message_id, live.delivery.clears_reactions
        if message_id is None or reactions.is_seeding:
            return
        if clears and not live.match.outcome and reactions.take_suspicion():
            people = [player.id for player in live.match.players if player.id]
            start(reactions.sweep(message_id, people), f"tidying match {live.id}")
        if self._wants_seeding:
            reactions.begin_seeding()
            start(self._seed(message_id), f"seeding match {live.id}")
        elif live.match.outcome and clears and (live.delivery.seeded or reactions.retry_at):
            self._note(seeded=False)
            start(reactions.clear(message_id), f"clearing match {live.id}")

    async def _seed(self, message_id: int) -> None:
        def is_current() -> bool:
            return self.live.delivery.message_id == message_id

        await self.reactions.seed(message_id, lambda: is_current() and not self.live.match.outcome)
        if is_current() and not self.reactions.retry_at:
            self._note(seeded=True)
            self._is_unsaved = True
        self._tools.refresh(self)

    @property
    def _is_ping_due(self) -> bool:
        return pings.wanted(self._face, self.live.match) != self.live.delivery.ping_key

    async def _replace_ping(self) -> None:
        match, old_id = self.live.match, self.live.delivery.ping_id
        key = pings.wanted(self._face, match)
        ping_id = await pings.send(self._tools.db, self.access, match) if key else None
        self._note(ping_id=ping_id, ping_key=key)
        if old_id:
            await self.access.delete(old_id)
        await self._save()

    async def _write_off(self) -> None:
        """End the match, and send nothing more."""
        await self._tools.sessions.submit(self.live, Abandon())
        if self.live.is_behind or self.live.delivery.ping_key or self._is_unsaved:
            self._note(revision=self.live.match.revision, ping_id=None, ping_key=None)
            await self._save()

    async def _save(self) -> None:
        """This also starts the clock of a turn that has just been shown."""
        self._is_unsaved = False
        shown = Shown(self.live.delivery.revision, self._sent_at or self._tools.clock())
        try:
            await self._tools.sessions.submit(self.live, shown)
        except StorageUnavailable:
            self._is_unsaved = True
            raise
