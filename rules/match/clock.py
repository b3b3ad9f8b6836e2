"""A turn's time. It runs only while the players can see the board and the bot can hear them."""

from dataclasses import replace
from datetime import datetime, timedelta

from rules.match.state import Match, Rematch, Turn

GRACE = timedelta(seconds=2)
_LONGEST_RESTARTED = 60  # Seconds a move. A longer clock gets back only what it lost.
WORTH_A_CORRECTION = timedelta(minutes=1)  # The board counts no finer, and an edit costs a call.


def start(match: Match, revision: int, sent_at: datetime, now: datetime) -> Match:
    turn, allowance = match.turn, match.allowance
    if match.outcome or turn.shown or revision < turn.revision:
        return match
    used = timedelta(seconds=turn.used)
    if allowance:
        left = allowance - used
        turn = replace(turn, displayed_deadline=sent_at + left, deadline=now + left + GRACE)
    return replace(match, turn=replace(turn, shown=True, started=now - used))


def stop(match: Match, now: datetime) -> Match:
    if match.outcome or not match.turn.shown:
        return match
    used = timedelta(0) if _restarts(match) else now - match.turn.started
    # A player keeps a fifth, or the board might come back only to say that they have lost.
    most = (match.allowance or match.idle_limit) * 4 / 5
    return _to_be_shown(match, now, max(0, min(used, most).total_seconds()))


def resume(match: Match, at: datetime, lost: timedelta) -> Match:
    turn = match.turn
    if match.outcome:
        return match
    # A turn that began in the future means that the system's clock has stepped back.
    if turn.shown and (_restarts(match) or (match.allowance and turn.started > at)):
        return _to_be_shown(match, at)
    lost = min(lost, at - turn.started)
    if lost <= timedelta(0):
        return match
    turn = replace(
        turn, started=turn.started + lost, deadline=turn.deadline and turn.deadline + lost
    )
    displayed = turn.displayed_deadline
    if turn.deadline and displayed and turn.deadline - displayed > WORTH_A_CORRECTION:
        turn = replace(turn, displayed_deadline=turn.deadline - GRACE)
        return replace(match, turn=turn, revision=match.revision + 1)
    return replace(match, turn=turn)


def tick(match: Match, now: datetime) -> Match:
    """Remind the player on turn, or let a request for a rematch lapse."""
    if match.due is None or now < match.due:
        return match
    if match.outcome:
        return replace(match, rematch=Rematch())
    return replace(match, turn=replace(match.turn, reminded=True))


def _restarts(match: Match) -> bool:
    return match.allowance is not None and match.settings.clock <= _LONGEST_RESTARTED


def _to_be_shown(match: Match, now: datetime, used: float = 0) -> Match:
    revision = match.revision + 1
    turn = Turn(now, revision, reminded=match.turn.reminded, used=used)
    return replace(match, revision=revision, turn=turn)
