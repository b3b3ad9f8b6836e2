"""Pings for the player on turn. Each is a new message, since an edit notifies nobody."""

import logging

from bot.chat.face import Face
from bot.chat.faults import DISCORD_ERRORS, Fault, classify, describe
from bot.chat.markup import duration
from bot.chat.screen import Screen
from bot.chat.translation import language
from bot.delivery.access import Access
from bot.store import privacy
from bot.store.database import Database
from render.common.language import Language
from rules.match.state import Match

log = logging.getLogger(__name__)

_WORTH_A_RETRY = (Fault.CHANNEL_GONE, Fault.THREAD_LOCKED, Fault.RATE_LIMITED, Fault.PASSING)


def wanted(face: Face, match: Match) -> str | None:
    """Names the ping that should be in the channel now."""
    if match.mover is None or match.mover.is_computer:
        return None
    if match.turn.reminded:
        return f"reminder {match.position}"
    # Against computers, the player is the one who has just acted.
    if not match.is_solo and (match.position == 0 or face.pings_every_turn):
        return f"turn {match.position}"
    return None


async def send(db: Database, access: Access, match: Match) -> int | None:
    """Gives its id, if one could be sent and was welcome."""
    user_id = match.mover.id if match.mover else None
    if user_id is None or not access.may_post:
        return None
    if privacy.Topic.PINGS in await privacy.opt_outs(db, user_id):
        return None
    text = _words(language(access.place.language), match, f"<@{user_id}>")
    try:
        return (await access.channel.send(**Screen(text, ping=user_id).to_send())).id
    except DISCORD_ERRORS as error:
        fault = classify(error)
        if fault in _WORTH_A_RETRY:
            raise
        log.warning("Channel %d refused a ping (%s).", access.place.channel_id, describe(error))
        if fault is Fault.FORBIDDEN:
            access.note_refused(access.to_post)
        return None


def _words(say: Language, match: Match, player: str) -> str:
    if not match.turn.reminded:
        if match.game.turns:
            return say("{player}, it is your turn.", player=player)
        return say("{player}, you move first.", player=player)
    # No timestamp: a restart moves the deadline, and this message is never edited.
    facts = {"player": player, "time": duration(say, match.idle_limit)}
    if match.is_solo:
        return say(
            "{player}, it is still your turn. The game is cancelled after {time} without a move.",
            **facts,
        )
    return say("{player}, it is still your turn. You lose after {time} without a move.", **facts)
