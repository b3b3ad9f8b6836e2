"""Pings for the player on turn. Each is a new message, since an edit notifies nobody."""

import logging

from bot.sessions.live import LiveMatch
from bot.store import privacy
from bot.store.database import Database
from bot.ui import match_words, permissions
from bot.ui.faults import DISCORD_ERRORS, Fault, classify, describe
from bot.ui.screen import Screen
from bot.ui.venue import Venues
from rules.games import Kind
from rules.match.state import Match

log = logging.getLogger(__name__)

_FOR_THE_PUBLISHER = (Fault.CHANNEL_GONE, Fault.THREAD_LOCKED, Fault.RATE_LIMITED, Fault.PASSING)


class Pings:
    def __init__(self, db: Database, venues: Venues) -> None:
        self._db = db
        self._venues = venues

    def is_due(self, live: LiveMatch) -> bool:
        return _wanted(live.match) != live.delivery.ping_key

    async def update(self, live: LiveMatch) -> bool:
        """Send the ping that the match calls for and delete the last. True if that changed any."""
        match, delivery = live.match, live.delivery
        if live.is_behind or not self.is_due(live):
            return False
        key, old_id = _wanted(match), delivery.ping_id
        delivery.ping_id = await self._send(live, match) if key else None
        delivery.ping_key = key
        if old_id:
            await self._venues.delete(live, old_id)
        return True

    async def _send(self, live: LiveMatch, match: Match) -> int | None:
        user_id = match.mover.id if match.mover else None
        if user_id is None or not self._venues.may_post(live):
            return None
        if privacy.Topic.PINGS in await privacy.opt_outs(self._db, user_id):
            return None
        screen = Screen(match_words.ping(match, match.turn.reminded), ping=user_id)
        try:
            return (await self._venues.channel(live.place).send(**screen.to_send())).id
        except DISCORD_ERRORS as error:
            fault = classify(error)
            if fault in _FOR_THE_PUBLISHER:
                raise
            log.warning("Match %d: Discord refused a ping (%s).", live.id, describe(error))
            if fault is Fault.FORBIDDEN:
                self._venues.note_refused(live, permissions.to_post(bool(live.place.parent_id)))
            return None


def _wanted(match: Match) -> str | None:
    """Names the ping that should be in the channel now."""
    if match.mover is None or match.mover.is_computer:
        return None
    if match.turn.reminded:
        return f"reminder {match.position}"
    # Against computers, the player is the one who has just acted.
    if not match.is_solo and (match.position == 0 or match.game.kind is Kind.TILES):
        return f"turn {match.position}"
    return None
