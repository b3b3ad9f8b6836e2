"""Rating a game on one ladder: a server's all-time ladder, or a season's."""

from collections.abc import Sequence
from dataclasses import astuple
from itertools import permutations
from sqlite3 import Row

from bot.store.database import Transaction, one
from bot.store.ladders import ESTABLISHED_MERIT, Tally
from bot.store.records import RatingChange
from rules.rating import GAMES_TO_ESTABLISH, OPPONENTS_TO_ESTABLISH, Skill, rate

ADD_TALLY = (
    "wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws"
)
_FORM_GAMES = 5


def tally_of(places: Sequence[int], seat: int) -> Tally:
    """First place is a win, even if shared, unless everyone shares it."""
    if max(places) == min(places):
        return Tally(draws=1)
    return Tally(wins=1) if places[seat] == min(places) else Tally(losses=1)


async def add_game(
    tx: Transaction, ladder: int, seated: Sequence[int | None], places: Sequence[int], first: int
) -> tuple[RatingChange, ...]:
    """`seated` has None for a player who deleted their data. `first` is the seat that began."""
    users = {seat: user_id for seat, user_id in enumerate(seated) if user_id}
    await tx.executemany(
        f"INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET {ADD_TALLY}",
        [
            (ladder, users[a], users[b], *tally_of((places[a], places[b]), 0))
            for a, b in permutations(users, 2)
        ],
    )
    rows = [await _rating_row(tx, ladder, user_id) for user_id in seated]
    before = [Skill(row["mean"], row["uncertainty"]) if row["games"] else Skill() for row in rows]
    after = rate(before, places)

    ratings, standings = [], []
    for seat, user_id in users.items():
        row, tally = rows[seat], tally_of(places, seat)
        games = row["games"] + 1
        established = bool(row["established"]) or (
            games >= GAMES_TO_ESTABLISH and row["rivals"] >= OPPONENTS_TO_ESTABLISH
        )
        streak = row["streak"] + 1 if tally.wins else 0
        result = "W" if tally.wins else "L" if tally.losses else "D"
        as_first = tally if seat == first else Tally()
        progress = (established, games, streak, streak, result)
        ratings.append((ladder, user_id, *astuple(after[seat]), *progress, *as_first))
        merit = after[seat].rating + established * ESTABLISHED_MERIT
        standings.append((ladder, user_id, merit, *tally))

    await tx.executemany(
        f"""INSERT INTO ratings (ladder_id, user_id, mean, uncertainty, established, games, streak,
            best_streak, form, first_wins, first_losses, first_draws)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            mean = excluded.mean, uncertainty = excluded.uncertainty, games = excluded.games,
            established = excluded.established, streak = excluded.streak,
            best_streak = max(best_streak, excluded.streak),
            form = substr(form || excluded.form, -{_FORM_GAMES}),
            first_wins = first_wins + excluded.first_wins,
            first_losses = first_losses + excluded.first_losses,
            first_draws = first_draws + excluded.first_draws""",
        ratings,
    )
    await tx.executemany(
        f"""INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET merit = excluded.merit, {ADD_TALLY}""",
        standings,
    )
    return tuple(RatingChange(seat, before[seat].rating, after[seat].rating) for seat in users)


async def _rating_row(tx: Transaction, ladder: int, user_id: int | None) -> Row:
    """Always a row: a newcomer's has no games."""
    row = await one(
        tx,
        """SELECT mean, uncertainty, established, ifnull(games, 0) games, ifnull(streak, 0) streak,
            ifnull(deleted_rivals, 0) + (SELECT count(*) FROM (
                SELECT 1 FROM rivals WHERE ladder_id = ladder AND user_id = user LIMIT ?)) rivals
        FROM (SELECT ? ladder, ? user)
        LEFT JOIN ratings ON ladder_id = ladder AND user_id = user""",
        *(OPPONENTS_TO_ESTABLISH, ladder, user_id),
    )
    assert row is not None
    return row
