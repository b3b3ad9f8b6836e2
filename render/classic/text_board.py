"""The board without a picture: as emoji, and in words for screen readers."""

import unicodedata

from render.classic.position import Position
from render.classic.view import BoardView
from render.common.names import visible_name
from render.common.theme import DISCS
from rules.classic.board import COLUMNS, ROWS, Cell

_DISC = ("🔴", "🟨")
_WINNING_DISC = ("❤️", "⭐")
_EMPTY = "🔹"


def board_emoji(view: BoardView) -> str:
    """An arrow over the column last played, the six rows, then the column numbers."""
    position = Position.of(view)
    lit = position.board.winning_cells()

    def emoji(cell: Cell) -> str:
        if cell not in position.discs:
            return _EMPTY
        return (_WINNING_DISC if cell in lit else _DISC)[position.discs[cell]]

    last_column = position.last and position.last[0]
    rows = [["🔽" if column == last_column else "➖" for column in COLUMNS]]
    rows += [[emoji((column, row)) for column in COLUMNS] for row in reversed(ROWS)]
    rows.append([f"{column}\ufe0f\u20e3" for column in COLUMNS])
    return "\n".join("".join(row) for row in rows)


def board_alt(position: Position, opening: str = "Four in a Row.") -> str:
    """The result or turn first, since a listener may stop there, then every disc."""
    view = position.view
    sentences = [opening, _standing(position)]
    if view.caption:
        sentences.append(f"{view.caption}.")
    if view.score:
        sentences.append(f"Series: red {view.score[0]}, yellow {view.score[1]}.")
    if position.last:
        column, row = position.last
        colour = _colour(position.discs[column, row])
        sentences.append(f"Last move: {colour} in column {column}, row {row}.")
    if lit := sorted(position.board.winning_cells()):
        cells = ", ".join(f"column {column} row {row}" for column, row in lit)
        sentences.append(f"Winning discs: {cells}.")
    return " ".join([*sentences, _columns(position)])


def spoken_name(name: str, fallback: str) -> str:
    """A name for alt text, which can hold any script but no control characters."""
    return visible_name(unicodedata.normalize("NFKC", name)) or fallback


def spoken_player(view: BoardView, colour: int) -> str:
    """Such as "Ada (red)"."""
    label = DISCS[colour].name
    name = spoken_name(view.names[colour], label)
    return name if name == label else f"{name} ({_colour(colour)})"


def _colour(colour: int) -> str:
    return DISCS[colour].name.lower()


def _standing(position: Position) -> str:
    view = position.view
    players = spoken_player(view, 0), spoken_player(view, 1)
    if not position.over:
        return f"{players[position.to_move]} to move, against {players[1 - position.to_move]}."
    ending = f" {view.ending}" if view.ending else ""
    if position.winner is not None:
        return f"{players[position.winner]} won{ending} against {players[1 - position.winner]}."
    return f"{'No result' if view.no_result else 'Draw'}{ending}: {players[0]} and {players[1]}."


def _columns(position: Position) -> str:
    if not position.discs:
        return "The board is empty."
    stacks: dict[int, list[str]] = {column: [] for column in COLUMNS}
    for (column, _), colour in position.discs.items():
        stacks[column].append(_colour(colour))
    listed = (f"{column}: {', '.join(stack) or 'empty'}." for column, stack in stacks.items())
    return f"Columns from the bottom up. {' '.join(listed)}"
