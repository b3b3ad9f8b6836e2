"""The sentences that a board and a tile table have in common."""

from datetime import datetime, timedelta

from bot.store.records import MatchRecord
from bot.ui.markup import counted, dotted, escape, lines, listing, relative
from rules.games import Kind, TileGame
from rules.match.house_rules import Settings, Takebacks, Variants
from rules.match.offers import MOVES_FOR_A_RATED_DRAW
from rules.match.state import Casual, Deed, Ending, Match, Notice
from rules.rating import RATED_GAMES_A_DAY
from rules.tiles.game import MISSIONS_TO_WIN

GAME_NAMES = {Kind.CLASSIC: "Four in a Row", Kind.TILES: "Tile game"}
TAKEBACKS = {
    Takebacks.NONE: "no takebacks",
    Takebacks.ONE: "one takeback each",
    Takebacks.UNLIMITED: "unlimited takebacks",
}

PLAYING_ON = "The game goes on."

DAILY_LIMIT = f"only {RATED_GAMES_A_DAY} games in 24 hours between the same players are rated"

_CASUAL = {
    Casual.CHOSEN: "Casual",
    Casual.COMPUTER: "Casual",
    Casual.DAILY_LIMIT: f"Casual: {DAILY_LIMIT}",
    Casual.QUICK_DRAW: f"Casual: a draw agreed before move {MOVES_FOR_A_RATED_DRAW} is not rated",
    Casual.EARLY_EXIT: "Casual: someone left before everyone had a turn",
}
_NOTICES = {
    Notice.WARMING_UP: "⏳ The computer is warming up. Please wait: it can take a minute.",
    Notice.BUSY: "⏳ The computer is busy with other games. Please wait: it will move shortly.",
    Notice.FAILED: "⚠️ The computer ran into a problem. Your game is safe, and it will try again.",
}
_DEEDS = {
    Deed.RESIGNED: "resigned",
    Deed.TIMED_OUT: "ran out of time",
    Deed.TOOK_BACK: "took a move back",
    Deed.REFUSED_TAKEBACK: "refused the takeback",
}
_NO_RESULT = {
    Ending.COMPUTER_FAILED: "**Game cancelled**: the computer could not move. No result.",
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
    news = _news(match) and f"{_news(match)}."
    return lines(turn, time, match.notice and _NOTICES[match.notice], news)


def _news(match: Match) -> str:
    news = match.news
    return f"{names(match)[news.seat]} {_DEEDS[news.deed]}" if news else ""


def result(match: Match) -> str:
    outcome, named = match.outcome, names(match)
    assert outcome is not None
    if outcome.ending is Ending.IDLE:
        return f"**Game cancelled** after {duration(match.idle_limit)} without a move. No result."
    if outcome.ending is Ending.CANCELLED:
        why = _news(match) if match.game.dropped else "it ended"
        return f"**Game cancelled**: {why} before everyone had moved. No result."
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
        return f"{headline}: {_news(match)}."
    return f"{headline} with {_feat(match)}!"


def _feat(match: Match) -> str:
    if not isinstance(match.game, TileGame):
        return "four in a row"
    state = match.game.state
    how_many = "four" if max(state.scores) >= MISSIONS_TO_WIN else "the most"
    return f"{how_many} {'cards' if state.younger else 'missions'}"


def rating_changes(record: MatchRecord) -> str:
    named = names(record.match)
    changes = (
        f"{_trend(c.after - c.before)} {named[c.seat]}"
        f" {c.before} → **{c.after}** ({c.after - c.before:+d})"
        for c in record.rating_changes
    )
    return lines(*changes)


def _trend(gain: int) -> str:
    return "➖" if gain == 0 else "📈" if gain > 0 else "📉"


def small_print(record: MatchRecord, *more: str | None) -> str:
    match = record.match
    counts = _CASUAL[match.casual] if match.casual else "Rated" if match.is_rated else None
    return f"-# {dotted(f'Game #{record.id}', counts, *more)}"


def ping(match: Match, is_reminder: bool) -> str:
    assert match.mover is not None
    if not is_reminder:
        first = "you move first" if match.game.turns == 0 else "it is your turn"
        return f"<@{match.mover.id}>, {first}."
    # No timestamp: a restart moves the deadline, and this message is never edited.
    fate = "The game is cancelled" if match.is_solo else "You lose"
    limit = f"after {duration(match.idle_limit)} without a move"
    return f"<@{match.mover.id}>, it is still your turn. {fate} {limit}."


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
