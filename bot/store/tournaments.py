"""Tournaments, and which match began each of their pairings.

A result is not copied when its match ends. It is read from the match, whenever the tournament next
looks, so there is no moment at which a crash could lose it.
"""

import json
import logging
import sqlite3
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from bot.store import codec, tournament_codec
from bot.store.database import Database, Transaction, insert, one
from bot.store.records import Place
from rules.tournament.entries import forget
from rules.tournament.standings import score, standings, winners
from rules.tournament.state import Bout, Tournament

log = logging.getLogger(__name__)

_OF_USER = "SELECT t.* FROM tournaments t JOIN tournament_people ON tournament_id = id"


@dataclass(frozen=True, slots=True)
class TournamentRecord:
    place: Place
    kind: str
    name: str
    terms: dict[str, Any]
    tournament: Tournament
    delivery: dict[str, Any] = field(default_factory=dict)
    revision: int = 1
    id: int = 0


@dataclass(frozen=True, slots=True)
class Title:
    """A tournament that has a winner, or several."""

    name: str
    kind: str
    at: datetime
    winners: tuple[str, ...]


async def create(tx: Transaction, record: TournamentRecord) -> TournamentRecord | None:
    """None if the channel holds a tournament already."""
    place = record.place
    sql = "SELECT 1 FROM tournaments WHERE channel_id = ? AND ended_at IS NULL"
    if await one(tx, sql, place.channel_id):
        return None
    await one(tx, "INSERT OR IGNORE INTO guilds (id) VALUES (?)", place.guild_id)
    tournament_id = await insert(
        tx,
        """INSERT INTO tournaments (guild_id, channel_id, kind, name, format, terms, state)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *(place.guild_id, place.channel_id, record.kind, record.name, tournament_codec.FORMAT),
        *(codec.dump(record.terms), tournament_codec.dump(record.tournament)),
    )
    await _index(tx, tournament_id, _people(record.tournament))
    return replace(record, id=tournament_id)


async def save(
    tx: Transaction, record: TournamentRecord, tournament: Tournament, now: datetime
) -> TournamentRecord | None:
    """None if it has changed since `record` was read, as by a deletion in another process."""
    if not await one(
        tx,
        """UPDATE tournaments SET state = ?, revision = revision + 1,
            ended_at = coalesce(ended_at, ?) WHERE id = ? AND revision = ? RETURNING id""",
        *(tournament_codec.dump(tournament), now.timestamp() if tournament.is_over else None),
        *(record.id, record.revision),
    ):
        return None
    if (people := _people(tournament)) != _people(record.tournament):
        await _index(tx, record.id, people)
    return replace(record, tournament=tournament, revision=record.revision + 1)


async def save_delivery(db: Database, tournament_id: int, delivery: object, settled: bool) -> None:
    sql = "UPDATE tournaments SET delivery = ?, unsettled = ? WHERE id = ?"
    await db.execute(sql, codec.dump(delivery), not settled, tournament_id)


async def load(db: Database, tournament_id: int) -> TournamentRecord | None:
    rows = await db.read("SELECT * FROM tournaments WHERE id = ?", tournament_id)
    return next(iter(_records(rows)), None)


async def load_unsettled(db: Database) -> list[TournamentRecord]:
    return _records(await db.read("SELECT * FROM tournaments WHERE unsettled"))


async def add_bout(tx: Transaction, tournament_id: int, bout: Bout, match_id: int) -> None:
    """Commit it with the match. A second match for the bout fails, and takes that match with it."""
    await one(tx, "INSERT INTO bouts VALUES (?, ?, ?, ?, ?)", tournament_id, *bout, match_id)


async def latest_matches(db: Database, tournament_id: int) -> dict[Bout, int]:
    """For each bout that has begun, the id of the latest game of its series."""
    rows = await db.read(
        """SELECT round, table_number, attempt, coalesce(
            (SELECT max(id) FROM matches WHERE series_id = first.series_id), first.id)
        FROM bouts JOIN matches first ON first.id = match_id WHERE tournament_id = ?""",
        tournament_id,
    )
    return {Bout(*bout): match_id for *bout, match_id in rows}


async def titles(
    db: Database, guild_id: int, limit: int, user_id: int | None = None
) -> list[Title]:
    """The latest tournaments that were won, by anyone or by that user."""
    rows = await db.read(
        """SELECT * FROM tournaments WHERE guild_id = ? AND EXISTS (SELECT 1 FROM tournament_people
            WHERE tournament_id = id AND won AND user_id = coalesce(?, user_id))
        ORDER BY ended_at DESC LIMIT ?""",
        *(guild_id, user_id, limit),
    )
    ended = {row["id"]: datetime.fromtimestamp(row["ended_at"], UTC) for row in rows}
    return [
        Title(r.name, r.kind, ended[r.id], _names(r.tournament, winners(r.tournament)))
        for r in _records(rows)
    ]


async def export(db: Database, user_id: int) -> list[dict[str, Any]]:
    rows = await db.read(f"{_OF_USER} WHERE user_id = ? ORDER BY id", user_id)
    return [_exported(record, user_id) for record in _records(rows)]


async def erase(tx: Transaction, user_id: int, now: datetime) -> None:
    for row in await tx.execute_fetchall(f"{_OF_USER} WHERE user_id = ?", (user_id,)):
        for record in _records([row]):
            await save(tx, record, forget(record.tournament, user_id, now), now)
    # Any that still names them is one that cannot be read.
    sql = f"DELETE FROM tournaments WHERE id IN (SELECT id FROM ({_OF_USER} WHERE user_id = ?))"
    await one(tx, sql, user_id)


def _exported(record: TournamentRecord, user_id: int) -> dict[str, Any]:
    tournament, seed = record.tournament, record.tournament.seed_of(user_id)
    data = {
        "server": str(record.place.guild_id),
        "tournament": record.name,
        "game": record.kind,
        "format": tournament.format,
        "phase": tournament.phase,
        "organiser": tournament.organiser.id == user_id,
        "acts": [
            {"act": act.deed, "round": act.round, "by_you": act.by.id == user_id}
            for act in tournament.acts
            if any(player.id == user_id for player in (act.by, *act.players))
        ],
    }
    if seed is None:
        return data
    (row,) = (row for row in standings(tournament) if row.seed == seed)
    entrant = tournament.entrants[seed]
    rounds = [
        {"round": p.round, "points": score(p, seed), "how": p.result and p.result.how}
        for p in row.pairings
        if p
    ]
    figures = {"seed": seed + 1, "place": row.place, "points": row.points, "rounds": rounds}
    return data | {"name": entrant.player.name, "left": entrant.exit} | figures


def _names(tournament: Tournament, seeds: list[int]) -> tuple[str, ...]:
    return tuple(tournament.entrants[seed].player.name for seed in seeds)


def _people(tournament: Tournament) -> dict[int, bool]:
    """By user, whether they won."""
    named = [tournament.organiser, *(entrant.player for entrant in tournament.entrants)]
    named += [player for act in tournament.acts for player in (act.by, *act.players)]
    won = {player.id for player in tournament.players(tuple(winners(tournament)))}
    return {player.id: player.id in won for player in named if player.id is not None}


async def _index(tx: Transaction, tournament_id: int, people: dict[int, bool]) -> None:
    await one(tx, "DELETE FROM tournament_people WHERE tournament_id = ?", tournament_id)
    rows = [(tournament_id, user_id, won) for user_id, won in people.items()]
    await tx.executemany("INSERT INTO tournament_people VALUES (?, ?, ?)", rows)


def _records(rows: list[sqlite3.Row]) -> list[TournamentRecord]:
    records = []
    for row in rows:
        try:
            terms, delivery = json.loads(row["terms"]), json.loads(row["delivery"])
            tournament = tournament_codec.load(row["format"], row["state"])
        except (ValueError, LookupError, TypeError):
            log.error("Tournament %d cannot be read, and is skipped.", row["id"])
            continue
        fixed = Place(row["guild_id"], row["channel_id"]), row["kind"], row["name"], terms
        records.append(TournamentRecord(*fixed, tournament, delivery, row["revision"], row["id"]))
    return records
