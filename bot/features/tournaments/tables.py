"""A tournament's threads: opening them, calling players to them and archiving them."""

from dataclasses import replace
from datetime import datetime

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS, Fault, backoff, classify
from bot.chat.refusals import Denied
from bot.chat.screen import Screen
from bot.delivery.sending import nonce
from bot.features.services import Services
from bot.features.tournaments import words
from bot.features.tournaments.chore import least_wait
from bot.store import privacy, tournaments
from bot.store.records import Place
from bot.store.tournaments import TournamentRecord
from render.common.language import N_, Language
from rules.tournament.state import Bout, Pairing

_OUT_OF_USE = (Fault.CHANNEL_GONE, Fault.THREAD_LOCKED, Fault.NOT_EDITABLE)
_LACKING = N_("I need {permissions} in this channel for a tournament's tables.")
_NO_THREAD = N_("Discord gives me no new thread just now. I will try again {time}.")


def require_threads(services: Services, say: Language, place: Place) -> None:
    granted = services.channels.granted(place)
    if lacking := permissions.missing(say, granted, *services.threads.needs(place)):
        raise Denied(_LACKING, permissions=lacking)


class Tables:
    def __init__(self, services: Services, record: TournamentRecord) -> None:
        self.retry_at: datetime | None = None  # Of opening a thread.
        self._services = services
        self._record = record  # For what never changes, and for `posted`.
        self._posted = record.posted
        self._called: dict[int, Bout] = {}  # By thread.
        self._failures = 0

    def place(self, table: int) -> Place | None:
        thread_id = self._posted.threads.get(table)
        return self._place(thread_id) if thread_id else None

    def require_access(self) -> None:
        granted = self._services.channels.granted(self._record.place)
        say, needs = words.aloud(self._services, self._record), "send_messages_in_threads"
        if lacking := permissions.missing(say, granted, "view_channel", needs):
            raise Denied(_LACKING, permissions=lacking)

    async def call(self, record: TournamentRecord, pairing: Pairing) -> Place:
        """Call its players to a free table. Raises a Refusal or the error of a Discord call.

        The call also wakes an archived thread, and finds out about a deleted one.
        """
        if (table := self.place(pairing.table)) and self._is_free(table):
            try:
                return await self._call(table, record, pairing)
            except DISCORD_ERRORS as error:
                if classify(error) not in _OUT_OF_USE:
                    raise
        self._posted.threads.pop(pairing.table, None)
        return await self._call(await self._open(pairing.table), record, pairing)

    async def archive(self) -> None:
        for table, thread_id in list(self._posted.threads.items()):
            place = self._place(thread_id)
            try:
                if self._is_free(place) and self._services.channels.granted(place).view_channel:
                    await self._services.threads.set_archived(place, True)
            except DISCORD_ERRORS as error:
                if classify(error) in (Fault.RATE_LIMITED, Fault.PASSING):
                    raise
            del self._posted.threads[table]
        self._posted.asked.clear()
        await self._save()

    def _place(self, thread_id: int) -> Place:
        home = self._record.place
        return replace(home, channel_id=thread_id, parent_id=home.parent_id or home.channel_id)

    def _is_free(self, table: Place) -> bool:
        thread = self._services.channels.thread(table)
        is_locked = thread is not None and thread.locked
        return not is_locked and not self._services.sessions.roster.id_in(table.channel_id)

    async def _call(self, table: Place, record: TournamentRecord, pairing: Pairing) -> Place:
        if self._called.get(table.channel_id) != pairing.bout:
            # The board calls whoever moves first.
            second = record.tournament.players(pairing.seats)[1].id or 0
            is_quiet = privacy.Topic.PINGS in await privacy.opt_outs(self._services.db, second)
            ping = None if is_quiet else second
            text = words.call(words.aloud(self._services, record), record, pairing, ping)
            await self._services.channels.channel(table).send(
                **Screen(text, ping=ping).to_send(),
                nonce=nonce(f"{table.channel_id} {pairing.bout}"),
            )
            self._called[table.channel_id] = pairing.bout
        return table

    async def _open(self, table: int) -> Place:
        services, posted, home = self._services, self._posted, self._record.place
        say = words.aloud(services, self._record)
        name = words.table(say, table)
        existing = services.threads.named(home, name)
        # A thread that was made just before a crash, or whose answer got lost, is taken up.
        made = existing.difference(posted.asked.get(table, existing))
        if not made:
            require_threads(services, say, home)
            if self.retry_at and services.clock() < self.retry_at:
                raise Denied(_NO_THREAD, time=self.retry_at)
            posted.asked[table] = sorted(existing)
            await self._save()
            made = {await self._ask_for_thread(name)}
        posted.threads[table] = min(made)
        del posted.asked[table]
        await self._save()
        return self._place(min(made))

    async def _ask_for_thread(self, name: str) -> int:
        try:
            thread = await self._services.threads.open(self._record.place, name)
        except DISCORD_ERRORS as error:
            self.retry_at = self._services.clock() + backoff(self._failures, least_wait(error))
            self._failures += 1
            raise Denied(_NO_THREAD, time=self.retry_at) from error
        self.retry_at, self._failures = None, 0
        return thread.channel_id

    async def _save(self) -> None:
        await tournaments.save_posted(self._services.db, self._record)
