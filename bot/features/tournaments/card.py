"""Keeps a tournament's one message current, and announces its winner."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS, Fault, classify, with_text_fallback
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.delivery.retries import Retries
from bot.features.services import Services
from bot.features.tournaments import words
from bot.features.tournaments.card_screen import card_screen, picture, podium_screen
from bot.features.tournaments.chore import Chore, nonce_for
from bot.features.tournaments.view import View
from bot.store import tournaments
from rules.tournament.standings import winners

_SMALL_FIELD = 16
_GAP_IN_A_LARGE_FIELD = timedelta(seconds=5)  # Results then come faster than anyone reads them.
_GIVE_UP_ON_THE_END = timedelta(hours=24)


class Card:
    def __init__(self, services: Services, view: Callable[[], View]) -> None:
        self.chore = Chore(services, "showing a tournament", self._catch_up)
        self.has_no_channel = False
        self._services = services
        self._view = view
        self._retries = Retries(services.clock)
        self._sent: object = None
        self._is_answering = False
        self._over_since: datetime | None = None
        self._notices: list[int] = []  # Discord's messages that a table's thread was started.

    async def post_as_answer(self, reply: Reply) -> None:
        """If that fails, the chore posts it."""
        record, self._is_answering = self._view().record, True
        try:
            screen = card_screen(reply.say_aloud, self._services.faces[record.kind], self._view())
            record.posted.card_id = await reply.public(screen)
            self._sent = screen, record.tournament
            await tournaments.save_posted(self._services.db, record)
        finally:
            self._is_answering = False
            self.chore.ask()

    def note_deleted(self, message_ids: Set[int]) -> None:
        posted = self._view().record.posted
        if posted.card_id and posted.card_id in message_ids:
            self._retries.note_deleted(discord.utils.snowflake_time(posted.card_id))
            self.chore.hold(self._retries.held_until or self._services.clock())
            posted.card_id = None
            self.chore.ask()

    def note_thread_started(self, name: str, notice_id: int) -> None:
        """A line for each table would push the card out of sight, so these are deleted."""
        record = self._view().record
        say, tables = (
            words.aloud(self._services, record),
            record.posted.threads | record.posted.asked,
        )
        if any(name == words.table(say, number) for number in tables):
            self._notices.append(notice_id)
            self.chore.ask()

    async def _catch_up(self) -> None:
        services, view = self._services, self._view()
        record, now = view.record, services.clock()
        if self._is_answering or record.posted.is_announced:
            return
        if record.tournament.is_over:
            self._over_since = self._over_since or now
        is_lost = self.has_no_channel or services.threads.has_lost_parent(record.place)
        if is_lost or now - (self._over_since or now) > _GIVE_UP_ON_THE_END:
            is_done = record.tournament.is_over
        elif services.channels.parent(record.place) is None:  # Not connected yet.
            self.chore.ask(now + timedelta(seconds=1))
            return
        else:
            is_done = await self._send_all(view)
        if is_done:
            record.posted.is_announced = True
            await tournaments.save_posted(services.db, record)

    async def _send_all(self, view: View) -> bool:
        """Whether nothing will ever be left to send."""
        try:
            is_current = await self._show(view)
            while self._notices:
                await self._delete(self._notices.pop())
            return is_current and view.record.tournament.is_over and await self._announce(view)
        except DISCORD_ERRORS as error:
            if classify(error) is not Fault.CHANNEL_GONE:
                raise
            self.has_no_channel = True
            return False

    async def _show(self, view: View) -> bool:
        services, record = self._services, view.record
        say, face = words.aloud(services, record), services.faces[record.kind]
        tournament, screen = record.tournament, card_screen(say, face, view)
        showing = screen, tournament
        if record.posted.card_id and showing == self._sent:
            return True
        if not (self._granted.view_channel if record.posted.card_id else self._may_post):
            return False
        if tournament.pairings:
            draw = partial(picture, say, face, record)
            drawn = await services.play_lane.run(record.place.channel_id, draw)
            screen = replace(screen, pictures=[drawn])
            if len(tournament.entrants) > _SMALL_FIELD:
                self.chore.hold(services.clock() + _GAP_IN_A_LARGE_FIELD)
        if not await self._edit(screen):
            if not self._may_post:
                return False
            await self._replace(screen)
        self._sent = showing
        return True

    async def _edit(self, screen: Screen) -> bool:
        record = self._view().record
        if record.posted.card_id is None:
            return False
        card = self._services.channels.message(record.place, record.posted.card_id)
        try:
            await with_text_fallback(lambda s: card.edit(**s.to_edit()), screen, self._granted)
        except DISCORD_ERRORS as error:
            if classify(error) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            return False
        return True

    async def _replace(self, screen: Screen) -> None:
        record = self._view().record
        posted, old_id = record.posted, record.posted.card_id
        posted.card_id = await self._post(screen, f"card {posted.cards_posted}")
        posted.cards_posted += 1
        await tournaments.save_posted(self._services.db, record)
        if old_id:
            await self._delete(old_id)

    async def _announce(self, view: View) -> bool:
        services, record = self._services, view.record
        if not winners(record.tournament):
            return True
        if not self._may_post:
            return False
        say, face = words.aloud(services, record), services.faces[record.kind]
        draw = partial(podium_screen, say, face, record)
        await self._post(await services.play_lane.run(record.place.channel_id, draw), "podium")
        return True

    async def _post(self, screen: Screen, what: str) -> int:
        record = self._view().record
        channel = self._services.channels.channel(record.place)
        send = partial(channel.send, nonce=nonce_for(f"tournament {record.id} {what}"))
        return (await with_text_fallback(lambda s: send(**s.to_send()), screen, self._granted)).id

    async def _delete(self, message_id: int) -> None:
        with suppress(*DISCORD_ERRORS):
            await self._services.channels.message(self._view().record.place, message_id).delete()

    @property
    def _granted(self) -> discord.Permissions:
        return self._services.channels.granted(self._view().record.place)

    @property
    def _may_post(self) -> bool:
        to_post = permissions.to_post(self._view().record.place.parent_id is not None)
        return self._granted.view_channel and getattr(self._granted, to_post)
