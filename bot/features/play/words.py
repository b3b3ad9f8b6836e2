"""The sentences that the boards of all games have in common."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.face import Face
from bot.chat.markup import dotted, duration, lines, name_of, relative, small, time_of_day
from bot.store.records import MatchRecord
from render.common.language import N_, Language
from rules.match.offers import MOVES_FOR_A_RATED_DRAW
from rules.match.state import Casual, Deed, Ending, Match, Notice
from rules.rating import RATED_GAMES_A_DAY

_CASUAL = {
    Casual.CHOSEN: N_("Casual"),
    Casual.COMPUTER: N_("Casual"),
    Casual.DAILY_LIMIT: N_(
        "Casual: only {games} games in 24 hours between the same players are rated"
    ),
    Casual.QUICK_DRAW: N_("Casual: a draw agreed before move {move} is not rated"),
    Casual.EARLY_EXIT: N_("Casual: someone left before everyone had a turn"),
}
_NOTICES = {
    Notice.WARMING_UP: N_("⏳ The computer is warming up. Please wait: it can take a minute."),
    Notice.BUSY: N_("⏳ The computer is busy with other games. Please wait: it will move shortly."),
    Notice.FAILED: N_(
        "⚠️ The computer ran into a problem. Your game is safe, and it will try again."
    ),
}
_NEWS = {
    Deed.RESIGNED: N_("{player} resigned."),
    Deed.TIMED_OUT: N_("{player} ran out of time."),
    Deed.TOOK_BACK: N_("{player} took a move back."),
    Deed.REFUSED_TAKEBACK: N_("{player} refused the takeback."),
}
_CANCELLED = {
    Deed.RESIGNED: N_(
        "**Game cancelled**: {player} resigned before everyone had moved. No result."
    ),
    Deed.TIMED_OUT: N_(
        "**Game cancelled**: {player} ran out of time before everyone had moved. No result."
    ),
}
_ENDINGS = {
    Ending.RESIGNED: N_("🏆 **{winner} wins**: {player} resigned."),
    Ending.TIMED_OUT: N_("🏆 **{winner} wins**: {player} ran out of time."),
    Ending.DRAW_AGREED: N_("🤝 **Draw** by agreement."),
    Ending.CANCELLED: N_("**Game cancelled**: it ended before everyone had moved. No result."),
    Ending.IDLE: N_("**Game cancelled** after {time} without a move. No result."),
    Ending.COMPUTER_FAILED: N_("**Game cancelled**: the computer could not move. No result."),
    Ending.STOPPED: N_("**Game stopped** by a moderator. No result."),
    Ending.UNREACHABLE: N_("**Game cancelled**: I could not show it in this channel. No result."),
}


def names(say: Language, match: Match) -> list[str]:
    return [name_of(say, player) for player in match.players]


def versus(say: Language, face: Face, named: Sequence[str]) -> str:
    marked = (f"{mark} {name}".lstrip() for mark, name in zip(face.marks, named, strict=False))
    return say(" vs ").join(marked)


def status(say: Language, face: Face, match: Match, now: datetime) -> str:
    """Whose turn it is and until when, or who won and why."""
    seat, named, news = match.to_move, names(say, match), match.news
    if seat is None:
        return result(say, face, match)
    deadline = match.turn.displayed_deadline or (match.allowance and now + match.allowance)
    return lines(
        f"{face.marks[seat]} **{say('{player} to move', player=named[seat])}**".lstrip(),
        say("⏱️ time runs out {time}", time=relative(deadline)) if deadline else None,
        match.notice and say(_NOTICES[match.notice]),
        say(_NEWS[news.deed], player=named[news.seat]) if news else None,
    )


def result(say: Language, face: Face, match: Match) -> str:
    outcome, named, news = match.outcome, names(say, match), match.news
    assert outcome is not None
    if outcome.ending is Ending.PLAYED_OUT:
        return face.result(say, match)
    player = named[news.seat] if news else ""
    if outcome.ending is Ending.CANCELLED and news and match.game.dropped:
        return say(_CANCELLED[news.deed], player=player)
    winners = say.listing(named[seat] for seat in outcome.winners)
    if len(outcome.winners) > 1 and news and outcome.ending is not Ending.DRAW_AGREED:
        shared = say("🏆 **{players} share the win**.", players=winners)
        return f"{shared} {say(_NEWS[news.deed], player=player)}"
    time = duration(say, match.idle_limit)
    return say(_ENDINGS[outcome.ending], winner=winners, player=player, time=time)


def points(match: Match) -> tuple[str, str]:
    one, other = (f"{p:g}".replace("0.5", "½").replace(".5", "½") for p in match.series.points)
    return one, other


def series(say: Language, face: Face, match: Match) -> str:
    played, named = match.series, names(say, match)
    if played.best_of == 1:
        return ""
    facts = {"games": played.best_of, "score": f"{named[0]} {'–'.join(points(match))} {named[1]}"}
    if match.outcome is None or match.series_goes_on:
        return say("Best of {games}, game {number}: {score}", number=match.number, **facts)
    if not played.is_over:
        headline = say("**Series ended** with no result: {score} (best of {games})", **facts)
    elif played.winner is None:
        headline = say("🤝 **Series drawn**: {score} (best of {games})", **facts)
    elif played.forfeited_by is None:
        headline = say(
            "👑 **{winner} wins the series**: {score} (best of {games})",
            winner=named[played.winner],
            **facts,
        )
    else:
        headline = say(
            "👑 **{winner} wins the series** by forfeit: {score} (best of {games})",
            winner=named[played.winner],
            **facts,
        )
    games = (
        f"{number}. {say('draw') if winner is None else face.marks[winner] or named[winner]}"
        for number, winner in enumerate(played.results, start=1)
    )
    return lines(
        headline, say("Games: {results}", results=dotted(*games)) if played.results else ""
    )


def offers(say: Language, match: Match, now: datetime) -> str:
    named, undo, draw = names(say, match), match.offers.undo, match.offers.draw
    expires = match.rematch.expires
    return lines(
        None if undo is None else say("↩️ **{player} asks for a takeback.**", player=named[undo]),
        None if draw is None else say("🤝 **{player} offers a draw.**", player=named[draw]),
        *(
            say(
                "🔁 **{player} wants a rematch** (open until {time}).",
                player=named[seat],
                time=time_of_day(expires),
            )
            for seat in match.rematch_votes(now)
            if expires
        ),
    )


def rating_changes(say: Language, record: MatchRecord) -> str:
    named = names(say, record.match)
    changes = (
        f"{_trend(c.after - c.before)} {named[c.seat]}"
        f" {c.before} → **{c.after}** ({c.after - c.before:+d})"
        for c in record.rating_changes
    )
    return lines(*changes)


def _trend(gain: int) -> str:
    return "➖" if gain == 0 else "📈" if gain > 0 else "📉"


def small_print(say: Language, record: MatchRecord, *more: str | None) -> str:
    match, counts = record.match, say("Rated") if record.match.is_rated else None
    if match.casual:
        counts = say(_CASUAL[match.casual], games=RATED_GAMES_A_DAY, move=MOVES_FOR_A_RATED_DRAW)
    return small(say("Game #{number}", number=record.id), counts, *more)
