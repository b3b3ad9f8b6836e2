"""The board without a picture: as emoji, and in words for screen readers."""

from render.classic.position import Position
from render.classic.view import BoardView
from render.common.language import N_, Language
from render.common.names import visible_name
from render.common.theme import DISCS
from rules.classic.board import COLUMNS, ROWS, Cell
from rules.match.state import Ending

_DISC = ("🔴", "🟨")
_WINNING_DISC = ("❤️", "⭐")
_EMPTY = "🔹"
COLOUR_NAMES = (N_("red"), N_("yellow"))
_WON: dict[Ending | None, str] = {
    Ending.RESIGNED: N_("{winner} won by resignation against {loser}."),
    Ending.TIMED_OUT: N_("{winner} won on time against {loser}."),
}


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


def board_alt(say: Language, position: Position, opening: str) -> str:
    """The result or turn first, since a listener may stop there, then every disc."""
    view = position.view
    sentences = [opening, _standing(say, position)]
    if view.caption:
        sentences.append(f"{view.caption}.")
    if view.score:
        red, yellow = view.score
        sentences.append(say("Series: red {red}, yellow {yellow}.", red=red, yellow=yellow))
    if position.last:
        (column, row), colour = position.last, say(COLOUR_NAMES[position.discs[position.last]])
        last_move = N_("Last move: {colour} in column {column}, row {row}.")
        sentences.append(say(last_move, colour=colour, column=column, row=row))
    if lit := sorted(position.board.winning_cells()):
        cells = (say("column {column} row {row}", column=column, row=row) for column, row in lit)
        sentences.append(say("Winning discs: {cells}.", cells=", ".join(cells)))
    return " ".join([*sentences, _columns(say, position)])


def spoken_player(say: Language, view: BoardView, colour: int) -> str:
    """Such as "Ada (red)"."""
    name = visible_name(view.names[colour])
    return f"{name} ({say(COLOUR_NAMES[colour])})" if name else say(DISCS[colour].name)


def _standing(say: Language, position: Position) -> str:
    view, mover, winner = position.view, position.to_move, position.winner
    red, yellow = players = spoken_player(say, view, 0), spoken_player(say, view, 1)
    if not position.over:
        name, other = players[mover], players[1 - mover]
        return say("{name} to move, against {other}.", name=name, other=other)
    if winner is not None:
        won = _WON.get(view.ending, N_("{winner} won against {loser}."))
        return say(won, winner=players[winner], loser=players[1 - winner])
    if view.no_result:
        return say("No result: {red} and {yellow}.", red=red, yellow=yellow)
    if view.ending is Ending.DRAW_AGREED:
        return say("Draw by agreement: {red} and {yellow}.", red=red, yellow=yellow)
    return say("Draw: {red} and {yellow}.", red=red, yellow=yellow)


def _columns(say: Language, position: Position) -> str:
    if not position.discs:
        return say("The board is empty.")
    colours, empty = [say(name) for name in COLOUR_NAMES], say.in_context("column", "empty")
    stacks: dict[int, list[str]] = {column: [] for column in COLUMNS}
    for (column, _), colour in position.discs.items():
        stacks[column].append(colours[colour])
    listed = (f"{column}: {', '.join(stack) or empty}." for column, stack in stacks.items())
    return " ".join([say("Columns from the bottom up."), *listed])
