"""Everyone meets once."""


def rounds_for(players: int) -> int:
    return players if players % 2 else players - 1


def pair(players: int, round: int) -> list[tuple[int, ...]]:
    """Berger's tables: all but one sit in a circle that turns, and first moves alternate."""
    circle, pivot = rounds_for(players), round - 1
    pairs: list[tuple[int, ...]] = []
    for distance in range(1, circle // 2 + 1):
        ahead, behind = (pivot + distance) % circle, (pivot - distance) % circle
        pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
    if players % 2:
        return [*pairs, (pivot,)]
    return [(pivot, circle) if round % 2 else (circle, pivot), *pairs]
