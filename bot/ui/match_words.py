"""The sentences that a board and a tile table have in common."""

from datetime import datetime, timedelta

from bot.store.records import MatchRecord
from bot.ui.markup import counted, dotted, escape, lines, listing, relative
from rules.games import Kind
from rules.house_rules import Settings, Takebacks, Variants
from rules.match import Casual, Ending, Match, Notice
from rules.offers import MOVES_FOR_A_RATED_DRAW
from rules.rating import RATED_GAMES_A_DAY

GAME_NAMES = {Kind.CLASSIC: "Four in a Row", Kind.TILES: "Tile game"}
TAKEBACKS = {
    Takebacks.NONE: "no takebacks",
    Takebacks.ONE: "one takeback each",
    Takebacks.UNLIMITED: "unlimited takebacks",
}

PLAYING_ON = "The game goes on."

_CASUAL = {
    Casual.CHOSEN: "Casual",
    Casual.COMPUTER: "Casual",
    Casual.DAILY_LIMIT: (
        f"Casual: only {RATED_GAMES_A_DAY} games in 24 hours between the same players are rated"
    ),
    Casual.QUICK_DRAW: f"Casual: a draw agreed before move {MOVES_FOR_A_RATED_DRAW} is not rated",
    Casual.EARLY_EXIT: "Casual: someone left before everyone had a turn",
}
_NOTICES = {
    Notice.WARMING_UP: "⏳ The computer is warming up. Please wait: it can take a minute.",
    Notice.BUSY: "⏳ The computer is busy with other games. Please wait: it will move shortly.",
    Notice.FAILED: "⚠️ The computer ran into a problem. Your game is safe, and it will try again.",
}
_NO_RESULT = {
    Ending.CANCELLED: "**Game cancelled**: it ended before everyone had moved. No result.",
    Ending.STOPPED: "**Game stopped** by a moderator. No result.",
    Ending.UNREACHABLE: "**Game cancelled**: I could not show it in this channel. No result.",
}


def names(match: Match) -> list[str]:
    return [escape(player.name) for player in match.players]


def duration(span: timedelta) -> str:
    minutes = max(1, round(span.total_seconds() / 60))
    return counted(minutes // 60, "hour") if minutes % 60 == 0 else counted(minutes, "minute")


def clock(settings: Settings) -> str:
    return f"{settings.clock} seconds a move" if settings.clock else "no clock"


def variant_names(variants: Variants) -> str:
    return dotted(
        "Younger Players" if variants.younger else None,
        "Open Missions" if variants.open_missions else None,
        "Double-Handed" if variants.double_handed else None,
    )


def status(match: Match, now: datetime, mark: str = "") -> str:
    """Whose turn it is and until when, or who won and why."""
    if match.mover is None:
        return result(match)
    deadline = match.turn.displayed_deadline or (match.allowance and now + match.allowance)
    turn = f"{mark} **{escape(match.mover.name)} to move**".lstrip()
    time = f"⏱️ time runs out {relative(deadline)}" if deadline else None
    return lines(turn, time, match.notice and _NOTICES[match.notice])


def result(match: Match) -> str:
    outcome, named = match.outcome, names(match)
    assert outcome is not None
    if outcome.ending is Ending.IDLE:
        idle = duration(match.patience.computer_idle_limit)
        return f"**Game cancelled** after {idle} without a move. No result."
    if not outcome.places:
        return _NO_RESULT[outcome.ending]
    if outcome.ending is Ending.DRAW_AGREED:
        return "🤝 **Draw** by agreement."
    is_classic = match.game.kind is Kind.CLASSIC
    if is_classic and outcome.winner is None:
        return "🤝 **Draw**: the board is full."
    winners = listing([named[seat] for seat in outcome.winners])
    headline = f"🏆 **{winners} {'share the win' if outcome.winner is None else 'wins'}**"
    if outcome.ending is not Ending.PLAYED_OUT:
        how = "resigned" if outcome.ending is Ending.RESIGNED else "ran out of time"
        return f"{headline}: {named[match.game.dropped[-1]]} {how}."
    return f"{headline} with {'four in a row' if is_classic else 'the most missions'}!"


def rating_changes(record: MatchRecord) -> str:
    named = names(record.match)
    changes = (
        f"{'📉' if c.after < c.before else '📈'} {named[c.seat]}"
        f" {c.before} → **{c.after}** ({c.after - c.before:+d})"
        for c in record.rating_changes
    )
    return lines(*changes)


def small_print(record: MatchRecord, *more: str | None) -> str:
    match = record.match
    counts = _CASUAL[match.casual] if match.casual else "Rated" if match.is_rated else None
    return f"-# {dotted(f'Game #{record.id}', counts, *more)}"


def ping(match: Match, is_reminder: bool) -> str:
    assert match.mover is not None
    if not is_reminder:
        first = "you move first" if match.game.turns == 0 else "it is your turn"
        return f"<@{match.mover.id}>, {first}."
    fate = "The game is cancelled" if match.is_solo else "Your time runs out"
    return f"<@{match.mover.id}>, it is still your turn. {fate} {relative(match.deadline)}."


def lacking(permissions: str) -> str:
    return f"-# ⚠️ I am missing {permissions} in this channel." if permissions else ""


def after_leaving(match: Match) -> str:
    """To the player who has just resigned, or the moderator who has just stopped the game."""
    ending = match.outcome.ending if match.outcome else None
    if ending is Ending.STOPPED:
        return "You stopped the game. It has no result, and the channel is free."
    if ending is Ending.CANCELLED:
        return "The game is cancelled, not lost: not everyone had moved yet."
    if ending is None:
        return "You resigned and dropped out. The others play on."
    return f"You resigned the {'game' if match.series.forfeited_by is None else 'series'}."
