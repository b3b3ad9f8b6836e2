"""A tournament as JSON. Its pairings are short lists, since there can be thousands."""

import json
from datetime import datetime
from typing import Any

from bot.store import codec
from rules.match.state import Player
from rules.tournament.state import (
    Act,
    Deed,
    Entrant,
    Exit,
    Format,
    How,
    Pairing,
    Phase,
    Result,
    Tournament,
)

FORMAT = 1


def dump(tournament: Tournament) -> str:
    fields = {name: getattr(tournament, name) for name in tournament.__dataclass_fields__}
    fields["pairings"] = [
        (p.round, p.slot, p.seeds, p.table, p.attempt, p.extra_game, p.result)
        for p in tournament.pairings
    ]
    return codec.dump(fields)


def load(format_: int, text: str) -> Tournament:
    if format_ != FORMAT:
        raise ValueError(f"unknown format {format_}")
    fields = json.loads(text)
    return Tournament(
        format=Format(fields["format"]),
        organiser=Player(**fields["organiser"]),
        starts=fields["starts"] and datetime.fromisoformat(fields["starts"]),
        rounds=fields["rounds"],
        phase=Phase(fields["phase"]),
        entrants=tuple(
            Entrant(Player(**e["player"]), e["exit"] and Exit(e["exit"]))
            for e in fields["entrants"]
        ),
        pairings=tuple(
            Pairing(round, slot, tuple(seeds), table, result and _result(**result), attempt, extra)
            for round, slot, seeds, table, attempt, extra, result in fields["pairings"]
        ),
        acts=tuple(_act(**act) for act in fields["acts"]),
    )


def _result(points: list[float], how: str, at: str) -> Result:
    return Result(tuple(points), How(how), datetime.fromisoformat(at))


def _act(deed: str, by: dict[str, Any], players: list[dict[str, Any]], round: int) -> Act:
    return Act(Deed(deed), Player(**by), tuple(Player(**player) for player in players), round)
