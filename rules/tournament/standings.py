"""Points, tie-breaks and places."""

from dataclasses import dataclass

from rules.tournament.state import Exit, Format, Pairing, Phase, Tournament


@dataclass(frozen=True, slots=True)
class Standing:
    seed: int
    place: int  # From 1. Players whom nothing separates share one.
    points: float
    # Swiss: Buchholz, Sonneborn-Berger. Round robin: among those tied, Sonneborn-Berger.
    tie_breaks: tuple[float, ...]
    pairings: tuple[Pairing | None, ...]  # By round so far; None for one that they were not in.


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, and by seed within a place. Players who were removed come last."""
    seeds, rounds = range(len(tournament.entrants)), tournament.round
    cards: list[list[Pairing | None]] = [[None] * rounds for _ in seeds]
    for pairing in tournament.pairings:
        for seed in pairing.seeds:
            cards[seed][pairing.round - 1] = pairing
    points = [sum(score(pairing, seed) for pairing in cards[seed]) for seed in seeds]
    breaks = [_tie_breaks(tournament.format, seed, cards[seed], points) for seed in seeds]
    contenders = set(tournament.contenders)

    def merit(seed: int) -> tuple[float, ...]:
        kept = tournament.entrants[seed].exit is not Exit.REMOVED
        if tournament.format is Format.KNOCKOUT:  # Each point is one more round reached.
            return kept, points[seed], seed in contenders
        return kept, points[seed], *breaks[seed]

    rows: list[Standing] = []
    for position, seed in enumerate(sorted(seeds, key=merit, reverse=True), start=1):
        place = rows[-1].place if rows and merit(rows[-1].seed) == merit(seed) else position
        rows.append(Standing(seed, place, points[seed], breaks[seed], tuple(cards[seed])))
    return rows


def winners(tournament: Tournament) -> list[int]:
    """Ended early, a table's leaders win once a round is complete, and a knockout has no winner."""
    if tournament.format is Format.KNOCKOUT:
        return tournament.contenders if tournament.phase is Phase.FINISHED else []
    if tournament.phase is Phase.FINISHED or (tournament.is_over and tournament.rounds_over):
        return [row.seed for row in standings(tournament) if row.place == 1 and row.points]
    return []


def score(pairing: Pairing | None, seed: int) -> float:
    return pairing.result.points[pairing.seeds.index(seed)] if pairing and pairing.result else 0.0


def _tie_breaks(
    format: Format, seed: int, card: list[Pairing | None], points: list[float]
) -> tuple[float, ...]:
    if format is Format.KNOCKOUT:
        return ()
    buchholz = sonneborn_berger = among_tied = 0.0
    for pairing in card:
        opponent = pairing.opponent(seed) if pairing else None
        # A bye, a forfeit or a missed round counts as one against a player with one's own score.
        faced = opponent if opponent is not None and pairing and pairing.is_contested else seed
        buchholz += points[faced]
        sonneborn_berger += points[faced] * score(pairing, seed)
        if opponent is not None and points[opponent] == points[seed]:
            among_tied += score(pairing, seed)
    return buchholz if format is Format.SWISS else among_tied, sonneborn_berger
