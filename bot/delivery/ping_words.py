"""Who is pinged about a match, and what they are told."""

from bot.chat.face import Face
from bot.chat.markup import duration, name_of, relative
from bot.store.records import call_to_move
from render.common.language import Language
from rules.match.endings import time_out
from rules.match.state import Match


def wanted(face: Face, match: Match) -> str | None:
    """Names the ping that should be up now."""
    if match.rematch.expires and pinged(match):
        return f"rematch {match.rematch.expires.timestamp()}"
    return call_to_move(match, face.pings_every_turn)


def pinged(match: Match) -> int | None:
    if match.mover:
        return match.mover.id
    asked = (p.id for seat, p in enumerate(match.players) if seat not in match.rematch.votes)
    return next(filter(None, asked), None)


def words(say: Language, match: Match) -> str:
    player, seat, deadline = f"<@{pinged(match)}>", match.to_move, match.turn.displayed_deadline
    if seat is None:
        asker = name_of(say, match.players[match.rematch.votes[0]])
        return say("{player}, {opponent} wants a rematch.", player=player, opponent=asker)
    if match.settings.is_slow and deadline:
        facts = {"player": player, "time": relative(deadline)}
        if match.turn.reminded:
            return say("{player}, it is still your turn. Your time runs out {time}.", **facts)
        return say("{player}, it is your turn. Your time runs out {time}.", **facts)
    if not match.turn.reminded:
        if match.game.turns:
            return say("{player}, it is your turn.", player=player)
        return say("{player}, you move first.", player=player)
    # No timestamp: an outage moves the idle limit, and that is not worth an edit.
    facts = {"player": player, "time": duration(say, match.idle_limit)}
    outcome = time_out(match, match.deadline).outcome
    if outcome and not outcome.places:
        return say(
            "{player}, it is still your turn. The game is cancelled after {time} without a move.",
            **facts,
        )
    return say("{player}, it is still your turn. You lose after {time} without a move.", **facts)
