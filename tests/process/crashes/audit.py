"""What must be true of the database after a kill, and of the channels after the restart."""

from collections import Counter
from datetime import UTC, datetime

from bot.games.tiles.table import public_view
from bot.store.ladders import Period
from rules.rating import Skill
from tests.bot.sessions.test_recount import recount, stored_result
from tests.process import stored
from tests.rules.matches import RULEBOOK


def check_soundness(database):
    with stored.connect(database) as db:
        assert [verdict for (verdict,) in db.execute("PRAGMA integrity_check")] == ["ok"]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()


def check_stored(board, match):
    """The board showed nothing that the stored match lacks."""
    assert board.mover or match.outcome, f"A result was shown and lost: {board}"
    if match.game.kind == "classic":
        assert match.game.moves.startswith(board.moves), f"A move was shown and lost: {board}"
    else:
        assert public_view(match).tiles_left <= board.tiles_left, f"A tile was lost: {board}"


def is_current(board, match):
    if board is None or board.mover != (match.mover and match.mover.name):
        return False
    if match.game.kind == "classic":
        return board.moves == match.game.moves
    return board.tiles_left == public_view(match).tiles_left


def check_results(database):
    """Ratings, leaderboards and series equal a recount from the games."""
    now = datetime.now(UTC)
    with stored.connect(database) as db:
        # No member plays in two rooms, so their games ended in the order in which they began.
        ended = db.execute("SELECT id, ending FROM matches WHERE NOT live ORDER BY id").fetchall()
        assert {ending for _, ending in ended} <= {"played_out", "resigned", "cancelled"}
        games = [stored_result(db, match_id) for match_id, _ in ended]
        for kind in RULEBOOK:
            for period in Period:
                assert _ladder(db, kind, period, now) == recount(games, kind, period, now)
        _check_series(db)


def _ladder(db, kind, period, now):
    rows = db.execute(
        """SELECT user_id, mean, merit, wins, losses, draws FROM standings s
        JOIN ladders l ON l.id = s.ladder_id JOIN ratings r USING (user_id)
        WHERE kind = ? AND period = ?""",
        (kind, period.key(now)),
    )
    return {
        user: (Skill(mean).rating, None if period is Period.ALL else merit, *tally)
        for user, mean, merit, *tally in rows
    }


def _check_series(db):
    won = Counter()
    for series_id, best_of, ended_at in db.execute("SELECT id, best_of, ended_at FROM series"):
        games = db.execute(
            """SELECT m.live, rated, user_id, place FROM matches m JOIN seats ON match_id = id
            WHERE series_id = ?""",
            [series_id],
        ).fetchall()
        assert sum(seat["live"] for seat in games) == (0 if ended_at else 2), "A series is stuck."
        assert len(games) <= 2 * best_of
        if ended_at and games[0]["rated"]:
            firsts = Counter(seat["user_id"] for seat in games if seat["place"] == 1)
            won.update(user for user in firsts if firsts[user] * 2 > firsts.total())
    credited = db.execute("SELECT user_id, series_won FROM ratings WHERE series_won")
    assert dict(map(tuple, credited)) == won
