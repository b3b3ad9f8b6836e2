"""Alt text: how the game stands, then as much of the position as Discord allows."""

from collections.abc import Iterable, Sequence

from render.common.picture import ALT_LIMIT
from render.tiles.labels import cell_labels
from render.tiles.text import listed, position_entries, tile_words
from render.tiles.words import headline, own_missions, tiles_left
from rules.tiles.pieces import Mission
from rules.tiles.table import cell_name
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView

_LONGEST_NAME = 32


def table_alt(
    view: SeatView, names: Sequence[str], no_result: bool = False, title: str = "Tile game."
) -> str:
    names = [_plain(name, seat) for seat, name in enumerate(names)]
    entries = [title, f"{headline(view, names, no_result)}."]
    if view.hand and not view.double_handed and not no_result:
        entries.append(f"Flipped tile: {tile_words(view.hand[0])}.")
    entries.append(f"{tiles_left(view)}.")
    entries += [_standing(view, seat, name) for seat, name in enumerate(names)]
    if view.last:
        entries.append(f"Last move: {names[view.last.seat]}, {_turn_words(view.last)}.")
    return listed([*entries, *position_entries(view.table)], ALT_LIMIT)


def panel_alt(view: SeatView, pick: int, turn: int, report: TurnReport | None) -> str:
    entries = [missions_alt(view)]
    for number, tile in enumerate(view.hand, start=1):
        name = f"Tile {number}{', picked' * (number == pick)}" if len(view.hand) > 1 else "Tile"
        entries.append(f"{name}: {tile_words(tile.turned(turn if number == pick else 0))}.")
    if report:
        label = cell_labels(view.table)[report.cell]
        nothing = "" if report.completed else ", completing nothing"
        entries.append(f"Preview for {label}: {_turn_words(report)}{nothing}. Before the move:")
    return listed([*entries, *position_entries(view.table)], ALT_LIMIT)


def missions_alt(view: SeatView) -> str:
    if view.younger:
        return "Make a row, a square or an L of four dots in any one colour."
    missions = own_missions(view)
    return f"Your missions: {_both(missions)}." if missions else "You hold no missions."


def _plain(name: str, seat: int) -> str:
    printable = "".join(filter(str.isprintable, " ".join(name.split())))
    return printable[:_LONGEST_NAME] or f"Player {seat + 1}"


def _both(missions: Iterable[Mission]) -> str:
    return " and ".join(map(str, missions))


def _standing(view: SeatView, seat: int, name: str) -> str:
    facts = [f"{view.scores[seat]} completed"]
    if seat in view.dropped:
        facts.append("dropped out")
    if view.open_missions and (held := view.held[seat]):
        facts.append(f"holds {_both(held)}")
    return f"{name}: {', '.join(facts)}."


def _turn_words(report: TurnReport) -> str:
    words = [f"{report.tile} {'on top of' if report.covered else 'at'} {cell_name(report.cell)}"]
    if report.rotated:
        words.append(f"rotating {cell_name(report.rotated[0])}")
    if report.removed:
        words.append(f"removing {cell_name(report.removed[0])}")
    if report.completed:
        words.append(f"completing {_both(done.mission for done in report.completed)}")
    return ", ".join(words)
