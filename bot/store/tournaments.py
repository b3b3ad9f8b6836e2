"""Tournaments, and which match began each of their pairings.

A result is not copied when its match ends. It is read from the match, whenever the tournament next
looks, so there is no moment at which a crash could lose it.
"""

import json
import logging
import sqlite3
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.store import codec, ladders, tournament_codec
from bot.store.database import Database, Transaction, insert, one
from bot.store.records import Place
from rules.match.house_rules import Settings
from rules.match.state import Player
from rules.tournament.entries import forget
from rules.tournament.standings import score, standings, winners
from rules.tournament.state import Bout, Tournament

log = logging.getLogger(__name__)

_OF_USER = "SELECT t.* FROM tournaments t JOIN tournament_people ON tournament_id = id"


@dataclass(slots=True)
class Posted:
    """What a tournament has on Discord."""

    card_id: int | None = None
    cards_posted: int = 0  # In place of one that was lost.
    threads: dict[int, int] = field(default_factory=dict)  # By table, until they are archived.
    # The tables whose thread has been asked for, each with the threads that had its name before.
    asked: dict[int, list[int]] = field(default_factory=dict)
    is_announced: bool = False  # Its end is on the card, and any winner has been named.

    @property
    def is_settled(self) -> bool:
        return self.is_announced and not self.threads and not self.asked


@dataclass(frozen=True, slots=True)
class TournamentRecord:
    place: Place
    kind: str
    name: str
    settings: Settings
    tournament: Tournament
    posted: Posted = field(default_factory=Posted)
    revision: int = 1
    id: int = 0


@dataclass(frozen=True, slots=True)
class Title:
    """A tournament that has a winner, or several."""

    name: str
    kind: str
    at: datetime
    winners: tuple[Player, ...]


class LatestGame(NamedTuple):
    match_id: int
    is_live: bool


async def create(tx: Transaction, record: TournamentRecord) -> TournamentRecord | None:
    """None if the channel holds a tournament already."""
    place, terms = record.place, {"place": record.place, "settings": record.settings}
    sql = "SELECT 1 FROM tournaments WHERE channel_id = ? AND ended_at IS NULL"
    if await one(tx, sql, place.channel_id):
        return None
    await one(tx, "INSERT OR IGNORE INTO guilds (id) VALUES (?)", place.guild_id)
    tournament_id = await insert(
        tx,
        """INSERT INTO tournaments (guild_id, channel_id, kind, name, format, terms, state)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *(place.guild_id, place.channel_id, record.kind, record.name, tournament_codec.FORMAT),
        *(codec.dump(terms), tournament_codec.dump(record.tournament)),
    )
    await _index(tx, tournament_id, people(record.tournament))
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
    if (named := people(tournament)) != people(record.tournament):
        await _index(tx, record.id, named)
    return replace(record, tournament=tournament, revision=record.revision + 1)


async def save_posted(db: Database, record: TournamentRecord) -> None:
    sql = "UPDATE tournaments SET delivery = ?, unsettled = ? WHERE id = ?"
    await db.execute(sql, codec.dump(record.posted), not record.posted.is_settled, record.id)


async def is_current(db: Database, record: TournamentRecord) -> bool:
    sql = "SELECT 1 FROM tournaments WHERE id = ? AND revision = ?"
    return bool(await db.read(sql, record.id, record.revision))


async def load(db: Database, tournament_id: int) -> TournamentRecord | None:
    rows = await db.read("SELECT * FROM tournaments WHERE id = ?", tournament_id)
    return next(iter(_records(rows)), None)


async def load_unsettled(db: Database) -> list[TournamentRecord]:
    return _records(await db.read("SELECT * FROM tournaments WHERE unsettled"))


async def add_bout(tx: Transaction, tournament_id: int, bout: Bout, match_id: int) -> None:
    """Commit it with the match. A second match for the bout fails, and takes that match with it."""
    await one(tx, "INSERT INTO bouts VALUES (?, ?, ?, ?, ?)", tournament_id, *bout, match_id)


async def latest_games(db: Database, tournament_id: int) -> dict[Bout, LatestGame]:
    """For each bout that has begun, the latest game of its series."""
    rows = await db.read(
        """SELECT round, table_number, attempt, latest.id, latest.live
        FROM bouts JOIN matches first ON first.id = match_id
        JOIN matches latest ON latest.id = coalesce(
            (SELECT max(id) FROM matches WHERE series_id = first.series_id), first.id)
        WHERE tournament_id = ?""",
        tournament_id,
    )
    return {Bout(*bout): LatestGame(match_id, bool(live)) for *bout, match_id, live in rows}


async def ratings(db: Database, record: TournamentRecord) -> dict[int, float]:
    """By user, of the players who have one on the all-time ladder."""
    ladder = await ladders.find(db, record.place.guild_id, record.kind, ladders.Period.ALL)
    rows = await db.read(
        """SELECT user_id, mean FROM tournament_people JOIN ratings USING (user_id)
        WHERE tournament_id = ? AND ladder_id = ?""",
        *(record.id, ladder),
    )
    return {row["user_id"]: row["mean"] for row in rows}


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
        Title(r.name, r.kind, ended[r.id], r.tournament.players(tuple(winners(r.tournament))))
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


def people(tournament: Tournament) -> dict[int, bool]:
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
            terms, posted = json.loads(row["terms"]), _posted(**json.loads(row["delivery"]))
            place, settings = Place(**terms["place"]), codec.load_settings(terms["settings"])
            tournament = tournament_codec.load(row["format"], row["state"])
        except (ValueError, LookupError, TypeError):
            log.error("Tournament %d cannot be read, and is skipped.", row["id"])
            continue
        fixed = place, row["kind"], row["name"], settings
        records.append(TournamentRecord(*fixed, tournament, posted, row["revision"], row["id"]))
    return records


def _posted(**fields: Any) -> Posted:
    for by_table in ("threads", "asked"):  # JSON has made their keys text.
        fields[by_table] = {int(table): value for table, value in fields.get(by_table, {}).items()}
    return Posted(**fields)
