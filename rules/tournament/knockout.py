"""The bracket. A pairing in it is made as soon as the two before it are decided."""

from dataclasses import dataclass

from rules.tournament.state import Pairing, Tournament


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in the bracket, which may not have its pairing yet."""

    round: int
    index: int
    sides: tuple[int | None, int | None]  # The upper seed and the lower, where there is one yet.
    feeders: tuple[Pairing | None, ...]
    pairing: Pairing | None

    @property
    def is_ready(self) -> bool:
        return self.pairing is None and all(feeder and feeder.result for feeder in self.feeders)

    @property
    def seeds(self) -> tuple[int, ...]:
        return tuple(seed for seed in self.sides if seed is not None)


def rounds_for(players: int) -> int:
    return (players - 1).bit_length()


def bracket(tournament: Tournament) -> list[list[Slot]]:
    """Each round's slots, from top to bottom."""
    made = {(pairing.round, pairing.slot): pairing for pairing in tournament.pairings}
    line = [seed if seed < len(tournament.entrants) else None for seed in _draw(tournament.rounds)]
    before: list[Pairing | None] = []
    rounds = []
    for round in range(1, tournament.rounds + 1):
        slots = [
            Slot(round, i, sides, tuple(before[2 * i : 2 * i + 2]), made.get((round, i)))
            for i, sides in enumerate(zip(line[::2], line[1::2], strict=True))
        ]
        rounds.append(slots)
        before = [slot.pairing for slot in slots]
        line = [pairing.winner if pairing else None for pairing in before]
    return rounds


def _draw(rounds: int) -> list[int]:
    """The seeds from top to bottom, such that the best meet as late as they can."""
    line = [0]
    for _ in range(rounds):
        line = [side for seed in line for side in (seed, 2 * len(line) - 1 - seed)]
    return line
