"""Matches as JSON.

Field names are part of the stored format. To rename or retype one, raise FORMAT and keep a reader
for the old form.
"""

import json
from datetime import datetime, timedelta
from sqlite3 import Row
from typing import Any

from bot.store.records import Delivery, Place
from rules.game import Rulebook, replay
from rules.match.house_rules import Choices, First, Opening, Patience, Settings, Takebacks
from rules.match.series import Series
from rules.match.state import (
    Casual,
    Deed,
    Ending,
    Match,
    News,
    Notice,
    Offers,
    Outcome,
    Player,
    Rematch,
    Turn,
)

FORMAT = 1

_MOVE_SEPARATOR = ";"
_STATE = """series turn number position revision offers casual hinted notice news outcome rematch
    previous"""
_PLACE = "language takes_reactions is_own_thread is_out_of_reach"  # Beyond its ids.
_Fields = dict[str, Any]


def _plain(value: Any) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


dump = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode


def dump_setup(match: Match, place: Place) -> str:
    fixed = {"settings": match.settings, "patience": match.patience, "game": match.game.setup}
    return dump(fixed | {"place": {name: getattr(place, name) for name in _PLACE.split()}})


def dump_moves(match: Match) -> str:
    return _MOVE_SEPARATOR.join(match.game.log)


def dump_state(match: Match) -> str:
    return dump({name: getattr(match, name) for name in _STATE.split()})


def load_match(rulebook: Rulebook, row: Row, players: tuple[Player, ...]) -> tuple[Place, Match]:
    if row["format"] != FORMAT:
        raise ValueError(f"unknown format {row['format']}")
    fixed, now = json.loads(row["setup"]), json.loads(row["state"])
    log = row["moves"].split(_MOVE_SEPARATOR) if row["moves"] else []
    game = replay(rulebook[row["kind"]].from_setup(fixed["game"]), log)[-1]
    if len(players) != len(game.places) or (game.to_move is None and not now["outcome"]):
        raise ValueError("its seats, moves and state disagree")
    place = Place(row["guild_id"], row["channel_id"], row["parent_id"], **fixed.get("place", {}))
    return place, Match(
        players=players,
        settings=load_settings(fixed["settings"]),
        patience=Patience(**{k: timedelta(seconds=v) for k, v in fixed["patience"].items()}),
        game=game,
        series=Series(**_thawed(now["series"])),
        turn=Turn(**_thawed(now["turn"], "started", "displayed_deadline", "deadline")),
        number=now["number"],
        position=now["position"],
        revision=now["revision"],
        offers=Offers(**_thawed(now["offers"])),
        casual=now["casual"] and Casual(now["casual"]),
        hinted=now["hinted"],
        notice=now["notice"] and Notice(now["notice"]),
        news=now["news"] and News(now["news"]["seat"], Deed(now["news"]["deed"])),
        outcome=now["outcome"] and _outcome(now["outcome"]),
        rematch=Rematch(**_thawed(now["rematch"], "expires")),
        previous=now.get("previous") and Ending(now["previous"]),
    )


def load_delivery(text: str) -> Delivery:
    return Delivery(**json.loads(text))


def load_choices(text: str) -> Choices:
    return Choices(**_with_enums(json.loads(text)))


def _outcome(fields: _Fields) -> Outcome:
    at = datetime.fromisoformat(fields["at"])
    return Outcome(Ending(fields["ending"]), at, tuple(fields["places"]))


def load_settings(fields: _Fields) -> Settings:
    return Settings(**_with_enums(fields))


def _with_enums(fields: _Fields) -> _Fields:
    enums = {"takebacks": Takebacks, "first": First, "opening": Opening}
    return fields | {name: kind(fields[name]) for name, kind in enums.items() if fields.get(name)}


def _thawed(fields: _Fields, *times: str) -> _Fields:
    """With lists back as tuples, and the named fields as datetimes."""
    for name, value in fields.items():
        if isinstance(value, list):
            fields[name] = tuple(value)
        elif value and name in times:
            fields[name] = datetime.fromisoformat(value)
    return fields
