"""Adding a finished match to ratings and totals, within the transaction that ends it."""

from dataclasses import astuple
from itertools import permutations
from sqlite3 import Row

from bot.store import ladders
from bot.store.database import Transaction, one
from bot.store.ladders import ESTABLISHED_MERIT, Period, Tally
from bot.store.records import RatingChange
from rules.game import HasComputer
from rules.match.state import Casual, Match, Outcome
from rules.rating import GAMES_TO_ESTABLISH, OPPONENTS_TO_ESTABLISH, Skill, rate

_ADD_TALLY = (
    "wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws"
)


async def record(
    tx: Transaction, match_id: int, guild_id: int, match: Match
) -> tuple[RatingChange, ...]:
    outcome = match.outcome
    if outcome is None or not outcome.places:
        return ()
    changes: tuple[RatingChange, ...] = ()
    if match.is_rated:
        changes = await _rate(tx, match_id, guild_id, match, outcome)
    elif isinstance(match.game, HasComputer) and match.game.levels and outcome.winner is not None:
        await _note_level_beaten(tx, match, outcome.winner)
    winner = match.series.winner
    began_rated = match.casual in (None, Casual.QUICK_DRAW)
    if match.settings.best_of > 1 and winner is not None and began_rated:
        ladder = await ladders.find_or_create(tx, guild_id, match.game.kind, Period.ALL)
        sql = "UPDATE ratings SET series_won = series_won + 1 WHERE ladder_id = ? AND user_id = ?"
        await one(tx, sql, ladder, match.players[winner].id)
    return changes


def tally_of(places: tuple[int, ...], seat: int) -> Tally:
    """First place is a win, even if shared, unless everyone shares it."""
    if max(places) == min(places):
        return Tally(draws=1)
    return Tally(wins=1) if places[seat] == min(places) else Tally(losses=1)


async def _rate(
    tx: Transaction, match_id: int, guild_id: int, match: Match, outcome: Outcome
) -> tuple[RatingChange, ...]:
    kind, places = match.game.kind, outcome.places
    all_time, *periods = [
        await ladders.find_or_create(tx, guild_id, kind, period.key(outcome.at))
        for period in Period
    ]
    users = {seat: player.id for seat, player in enumerate(match.players) if player.id}
    await tx.executemany(
        f"INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET {_ADD_TALLY}",
        [
            (all_time, users[a], users[b], *astuple(tally_of((places[a], places[b]), 0)))
            for a, b in permutations(users, 2)
        ],
    )
    rows = [await _rating_row(tx, all_time, player.id) for player in match.players]
    before = [Skill(row["mean"], row["uncertainty"]) if row["games"] else Skill() for row in rows]
    after = rate(before, places)
    changes = tuple(RatingChange(seat, before[seat].rating, after[seat].rating) for seat in users)

    ratings, standings, gains = [], [], []
    for change in changes:
        seat, row = change.seat, rows[change.seat]
        tally, games = tally_of(places, seat), row["games"] + 1
        established = bool(row["established"]) or (
            games >= GAMES_TO_ESTABLISH and row["rivals"] >= OPPONENTS_TO_ESTABLISH
        )
        streak = row["streak"] + 1 if tally.wins else 0
        as_first = tally if seat == match.game.first else Tally()
        skill_and_form = (*astuple(after[seat]), established, games, streak, streak)
        ratings.append((all_time, users[seat], *skill_and_form, *astuple(as_first)))
        merit = change.after + established * ESTABLISHED_MERIT
        standings.append((all_time, users[seat], merit, *astuple(tally)))
        gain = change.after - change.before
        gains += [(ladder, users[seat], gain, *astuple(tally)) for ladder in periods]

    await tx.executemany(
        """INSERT INTO ratings (ladder_id, user_id, mean, uncertainty, established, games, streak,
            best_streak, first_wins, first_losses, first_draws)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            mean = excluded.mean, uncertainty = excluded.uncertainty, games = excluded.games,
            established = excluded.established, streak = excluded.streak,
            best_streak = max(best_streak, excluded.streak),
            first_wins = first_wins + excluded.first_wins,
            first_losses = first_losses + excluded.first_losses,
            first_draws = first_draws + excluded.first_draws""",
        ratings,
    )
    upsert = "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
    await tx.executemany(f"{upsert} merit = excluded.merit, {_ADD_TALLY}", standings)
    await tx.executemany(f"{upsert} merit = merit + excluded.merit, {_ADD_TALLY}", gains)
    await tx.executemany(
        "INSERT OR REPLACE INTO members VALUES (?, ?, ?)",
        [(guild_id, user, match.players[seat].name) for seat, user in users.items()],
    )
    await tx.executemany(
        """UPDATE seats SET ladder_id = ?, rating_before = ?, rating_after = ?
        WHERE match_id = ? AND seat = ?""",
        [(all_time, change.before, change.after, match_id, change.seat) for change in changes],
    )
    return changes


async def _rating_row(tx: Transaction, ladder: int, user_id: int | None) -> Row:
    """Always a row: a newcomer's has no games."""
    row = await one(
        tx,
        """SELECT mean, uncertainty, established, ifnull(games, 0) games, ifnull(streak, 0) streak,
            (SELECT count(*) FROM (
                SELECT 1 FROM rivals WHERE ladder_id = ladder AND user_id = user LIMIT ?)) rivals
        FROM (SELECT ? ladder, ? user)
        LEFT JOIN ratings ON ladder_id = ladder AND user_id = user""",
        *(OPPONENTS_TO_ESTABLISH, ladder, user_id),
    )
    assert row is not None
    return row


async def _note_level_beaten(tx: Transaction, match: Match, winner: int) -> None:
    user_id, level = match.players[winner].id, match.players[1 - winner].level
    if user_id and level:
        sql = """INSERT INTO levels_beaten VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET hinted = min(hinted, excluded.hinted)"""
        await one(tx, sql, user_id, level, match.hinted)
