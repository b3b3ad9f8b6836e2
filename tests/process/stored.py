"""Looks into the database from outside. Read-only, so recovering it is left to the bot."""

import sqlite3
from contextlib import closing

from bot.store import codec
from bot.store.records import MatchRecord
from rules.match.state import Player
from tests.rules.matches import RULEBOOK


def connect(database):
    connection = sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)
    connection.row_factory = sqlite3.Row
    connection.execute("BEGIN")  # One snapshot, though the bot writes meanwhile.
    return closing(connection)


def records(database, where="1"):
    with connect(database) as db:
        rows = db.execute(f"SELECT * FROM matches WHERE {where} ORDER BY id").fetchall()
        return [_record(db, row) for row in rows]


def record_in(database, room):
    """The newest match of that room."""
    return records(database, f"channel_id = {room.id}")[-1]


def deadline_in(database, room):
    """As a timestamp, or 0 while no clock runs."""
    deadline = record_in(database, room).match.turn.displayed_deadline
    return deadline.timestamp() if deadline else 0


def _record(db, row):
    sql = "SELECT user_id, name, level FROM seats WHERE match_id = ? ORDER BY seat"
    players = tuple(Player(*seat) for seat in db.execute(sql, [row["id"]]))
    place, match = codec.load_match(RULEBOOK, row, players)
    delivery = codec.load_delivery(row["delivery"])
    return MatchRecord(row["id"], place, match, row["series_id"], delivery)
