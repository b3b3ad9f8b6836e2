"""Takes the computer's turns, through the same write path as a person's."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from random import Random
from weakref import WeakKeyDictionary

from bot.sessions.background import Background
from bot.sessions.live import Change, Clock, LiveMatch
from bot.sessions.refusals import Reason
from bot.sessions.sessions import Sessions
from bot.sessions.workers import Priority, WorkerPool
from bot.store.errors import StorageUnavailable
from rules.cancel import Cancel, Cancelled
from rules.errors import IllegalMove, Refused
from rules.game import HasComputer
from rules.match.commands import ComputerDelayed, ComputerPlay
from rules.match.refusals import Why
from rules.match.state import Match, Notice

log = logging.getLogger(__name__)

_RETRY = {Notice.BUSY: timedelta(seconds=3), Notice.FAILED: timedelta(seconds=20)}


@dataclass(slots=True)
class _Attempt:
    position: int
    cancel: Cancel
    retry_at: datetime | None = None  # Set once it has failed.


class Computer:
    def __init__(
        self,
        sessions: Sessions,
        pool: WorkerPool,
        clock: Clock,
        background: Background,
        rng: Random,
    ) -> None:
        self._sessions = sessions
        self._pool = pool
        self._clock = clock
        self._background = background
        self._rng = rng
        self._attempts: WeakKeyDictionary[LiveMatch, _Attempt] = WeakKeyDictionary()

    def on_change(self, change: Change) -> None:
        """Think if it is the computer's turn, and stop thinking about a position that has gone."""
        live = change.live
        match, attempt = live.match, self._attempts.get(live)
        if attempt and attempt.position == match.position:
            if attempt.retry_at is None:
                return
            if self._clock() < attempt.retry_at:
                self._sessions.wake(live, attempt.retry_at)
                return
        if attempt:
            self._attempts.pop(live).cancel.set()
        if match.mover and match.mover.is_computer:
            attempt = self._attempts[live] = _Attempt(match.position, Cancel())
            self._background.start(
                self._take_turn(live, match, attempt), f"the computer's turn in match {live.id}"
            )

    async def _take_turn(self, live: LiveMatch, match: Match, attempt: _Attempt) -> None:
        game, level = match.game, match.mover and match.mover.level
        assert isinstance(game, HasComputer) and level
        rng = Random(self._rng.getrandbits(64))
        think = partial(game.computer_move, game.view(game.to_move), level, rng)
        try:
            if not game.is_computer_ready() and not match.notice:
                await self._sessions.submit(
                    live, ComputerDelayed(Notice.WARMING_UP, match.position)
                )
            move = await self._pool.run(think, Priority.LIVE_GAME, attempt.cancel)
            await self._sessions.submit(live, ComputerPlay(move, match.position))
        except Cancelled:
            pass
        except StorageUnavailable:
            await self._try_later(live, attempt, Notice.BUSY)
        except (Refused, IllegalMove) as refusal:
            why = refusal.why if isinstance(refusal, Refused) else None
            if why is Reason.ENGINE_BUSY:
                await self._try_later(live, attempt, Notice.BUSY)
            elif why is not Why.STALE:
                log.warning("Match %d: the computer could not move, and will try again.", live.id)
                await self._try_later(live, attempt, Notice.FAILED)

    async def _try_later(self, live: LiveMatch, attempt: _Attempt, notice: Notice) -> None:
        attempt.retry_at = self._clock() + _RETRY[notice]
        self._sessions.wake(live, attempt.retry_at)
        with suppress(Refused, StorageUnavailable):
            await self._sessions.submit(live, ComputerDelayed(notice, attempt.position))
