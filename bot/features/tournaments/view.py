"""A tournament as its screens show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.store.tournaments import TournamentRecord
from rules.errors import Refusal
from rules.tournament.state import Bout


@dataclass(frozen=True, slots=True)
class View:
    record: TournamentRecord
    threads: Mapping[Bout, int] = field(default_factory=dict)  # Where each live game is.
    trouble: Refusal | None = None  # Why some of its games wait.
