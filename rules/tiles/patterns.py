"""Rows, squares and Ls, and finding the ones that a turn has made."""

from __future__ import annotations

from collections.abc import Iterable

from rules.tiles.pieces import LETTERS, Mission, Shape
from rules.tiles.table import CORNERS, Cell, Dot, Table, reading_order

# Four dots, in reading order.
Pattern = tuple[Dot, ...]


def _forms(dots: Iterable[Dot]) -> set[Pattern]:
    """Every turn and mirror image of a figure, each starting at 0,0."""
    figure, forms = list(dots), set()
    for _ in range(4):
        figure = [(-y, x) for x, y in figure]
        for image in (figure, [(-x, y) for x, y in figure]):
            ordered = reading_order(image)
            left, top = ordered[0]
            forms.add(tuple((x - left, y - top) for x, y in ordered))
    return forms


FORMS: dict[Shape, list[Pattern]] = {
    Shape.ROW: sorted(_forms((i, 0) for i in range(4)) | _forms((i, i) for i in range(4))),
    Shape.SQUARE: sorted(_forms(CORNERS)),
    Shape.L: sorted(_forms([(0, 0), (1, 0), (2, 0), (2, 1)])),
}


def _by_nearest_dot(forms: list[Pattern]) -> list[tuple[Dot, list[list[Dot]]]]:
    """The other three dots of each pattern through 0,0: the nearest, then the remaining two.

    Most dots have few neighbours of their colour, so one look rules out a whole group.
    """
    groups: dict[Dot, list[list[Dot]]] = {}
    for form in forms:
        for x0, y0 in form:
            offsets = [(x - x0, y - y0) for x, y in form]
            _, nearest, *rest = sorted(offsets, key=lambda dot: abs(dot[0]) + abs(dot[1]))
            groups.setdefault(nearest, []).append(rest)
    return list(groups.items())


_THROUGH_A_DOT = {shape: _by_nearest_dot(forms) for shape, forms in FORMS.items()}


def changed_dots(before: Table, after: Table, cells: Iterable[Cell]) -> dict[str, list[Dot]]:
    """The dots of those cells that show something new, by the character they now show."""
    changed: dict[str, list[Dot]] = {}
    for cell in cells:
        old, new = before.top(cell), after.top(cell)
        if new is None:
            continue
        x, y = 2 * cell[0], 2 * cell[1]
        for corner, (dx, dy) in enumerate(CORNERS):
            if old is None or old.dots[corner] != new.dots[corner]:
                changed.setdefault(new.dots[corner], []).append((x + dx, y + dy))
    return changed


def new_patterns(table: Table, changed: dict[str, list[Dot]], mission: Mission) -> list[Pattern]:
    """The mission's patterns that run through a changed dot, which is what makes them new."""
    letter, showing = LETTERS[mission.colour], table.dot
    found = []
    for x, y in changed.get(letter, ()):
        for (ax, ay), rests in _THROUGH_A_DOT[mission.shape]:
            if showing(x + ax, y + ay) != letter:
                continue
            for (bx, by), (cx, cy) in rests:
                if showing(x + bx, y + by) == letter and showing(x + cx, y + cy) == letter:
                    dots = (x, y), (x + ax, y + ay), (x + bx, y + by), (x + cx, y + cy)
                    found.append(tuple(reading_order(dots)))
    return sorted(set(found)) if found else found
