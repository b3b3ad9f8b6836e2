"""The phrases that pictures, alt text and the text table share."""

from collections.abc import Sequence

from rules.tiles.pieces import BLANK, COLOURS, Icon, Mission, Shape
from rules.tiles.view import SeatView

ICON_NAMES = {
    Icon.WILD: "four-colour dot",
    Icon.ROTATE: "rotate",
    Icon.CROSS: "cross",
    Icon.MINUS: "minus",
}
DOT_NAMES: dict[str, str] = {
    **{letter: str(colour) for letter, colour in COLOURS.items()},
    **{str(icon): name for icon, name in ICON_NAMES.items()},
    BLANK: "blank",
}
SHAPE_HINTS = {
    Shape.ROW: ("Across, down", "or diagonal"),
    Shape.SQUARE: ("Two by two,", "on any tiles"),
    Shape.L: ("Any way round,", "mirrored too"),
}


def headline(view: SeatView, names: Sequence[str], no_result: bool) -> str:
    if no_result:
        return "No result"
    if view.to_move is not None:
        return f"{names[view.to_move]} to move"
    if not view.winners:  # A replay's frame: nobody is to move, and nobody has won yet.
        return (
            f"Turn {len(view.history)}: {names[view.last.seat]}" if view.last else "The first tile"
        )
    winners = [names[seat] for seat in view.winners]
    if len(winners) > 2:
        return f"{len(winners)} players share the win"
    return f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} share the win"


def tiles_left(view: SeatView) -> str:
    return f"{view.tiles_left} {'tile' if view.tiles_left == 1 else 'tiles'} left"


def own_missions(view: SeatView) -> tuple[Mission, ...]:
    return () if view.seat is None else view.held[view.seat] or ()
