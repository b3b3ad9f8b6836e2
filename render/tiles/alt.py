"""Alt text: how the game stands, then as much of the position as Discord allows."""

from collections.abc import Sequence

from render.common.language import N_, Language
from render.common.names import visible_name
from render.common.picture import ALT_LIMIT
from render.tiles.labels import cell_labels
from render.tiles.text import listed, position_entries, tile_words
from render.tiles.words import (
    headline,
    mission_names,
    own_missions,
    seat_name,
    tiles_left,
    variants,
)
from rules.tiles.table import cell_name
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView


def table_alt(
    say: Language, view: SeatView, names: Sequence[str], no_result: bool, title: str
) -> str:
    names = [visible_name(name) or seat_name(say, seat) for seat, name in enumerate(names)]
    entries = [title, f"{headline(say, view, names, no_result)}."]
    if view.hand and not view.double_handed and not no_result:
        entries.append(say("Flipped tile: {dots}.", dots=tile_words(say, view.hand[0])))
    entries += [f"{fact}." for fact in (tiles_left(say, view), *variants(say, view))]
    entries += [_standing(say, view, seat, name) for seat, name in enumerate(names)]
    if view.last:
        placed = N_("Last move: {name}, {tile} at {cell}.")
        if view.last.covered:
            placed = N_("Last move: {name}, {tile} on top of {cell}.")
        entries += _turn_sentences(say, view.last, placed, name=names[view.last.seat])
    return listed([*entries, *position_entries(say, view.table)], ALT_LIMIT)


def panel_alt(
    say: Language, view: SeatView, pick: int, turn: int, report: TurnReport | None
) -> str:
    entries = [missions_alt(say, view)]
    for number, tile in enumerate(view.hand, start=1):
        dots = tile_words(say, tile.turned(turn if number == pick else 0))
        if len(view.hand) == 1:
            entries.append(say("Tile: {dots}.", dots=dots))
        elif number == pick:
            entries.append(say("Tile {number}, picked: {dots}.", number=number, dots=dots))
        else:
            entries.append(say("Tile {number}: {dots}.", number=number, dots=dots))
    if report:
        placed = N_("Preview for {label}: {tile} at {cell}.")
        if report.covered:
            placed = N_("Preview for {label}: {tile} on top of {cell}.")
        entries += _turn_sentences(say, report, placed, label=cell_labels(view.table)[report.cell])
        if not report.completed:
            entries.append(say("It completes nothing."))
        entries.append(say("Before the move:"))
    return listed([*entries, *position_entries(say, view.table)], ALT_LIMIT)


def missions_alt(say: Language, view: SeatView) -> str:
    if view.younger:
        return say("Make a row, a square or an L of four dots in any one colour.")
    if missions := own_missions(view):
        return say("Your missions: {missions}.", missions=mission_names(say, missions))
    return say("You hold no missions") + "."


def _standing(say: Language, view: SeatView, seat: int, name: str) -> str:
    score = view.scores[seat]
    facts = [say.plural("{count} completed", "{count} completed", score)]
    if seat in view.winners and len(view.winners) > 1:
        name = f"★ {name}"
    if seat in view.dropped:
        facts.append(say("dropped out"))
    if view.open_missions and (held := view.held[seat]):
        facts.append(say("holds {missions}", missions=mission_names(say, held)))
    return f"{name}: {', '.join(facts)}."


def _turn_sentences(say: Language, report: TurnReport, placed: str, **values: str) -> list[str]:
    sentences = [say(placed, tile=report.tile, cell=cell_name(report.cell), **values)]
    if report.rotated:
        sentences.append(say("It rotates {cell}.", cell=cell_name(report.rotated[0])))
    if report.removed:
        sentences.append(say("It removes {cell}.", cell=cell_name(report.removed[0])))
    if report.completed:
        made = mission_names(say, (done.mission for done in report.completed))
        sentences.append(say("It completes {missions}.", missions=made))
    return sentences
