"""The pictures that only one seat sees: the turn panel, and the seat's missions."""

from render.common.language import Language
from render.common.picture import Picture, png_bytes
from render.common.theme import BACKDROP, GOOD, MUTED, PANEL, TEXT
from render.tiles import markers, sprites
from render.tiles.alt import missions_alt, panel_alt
from render.tiles.cards import card, card_height
from render.tiles.colours import SKY
from render.tiles.labels import cell_labels, free_numbers, tile_letters
from render.tiles.layout import Area, Layout
from render.tiles.playing_area import Contents, draw_playing_area
from render.tiles.sheet import INNER_WIDTH, MARGIN, WIDTH, Sheet
from render.tiles.words import SHAPE_HINTS, mission_names, own_missions
from rules.tiles.move import Move
from rules.tiles.pieces import Colour, Icon, Shape, Tile
from rules.tiles.table import Cell, sides
from rules.tiles.turn import TurnReport, picked_tile
from rules.tiles.view import SeatView, preview

_TITLES_Y = 28
_CARDS_TOP = 52
_CARD_WIDTH = 150
_HAND_SIZE = 128
_TABLE_TOP = _CARDS_TOP + card_height(_CARD_WIDTH) + 12
_CAPTION_HEIGHT = 60
_ZOOM_REACH = (3, 2)


def panel_picture(
    say: Language,
    view: SeatView,
    *,
    pick: int = 1,
    turn: int = 0,
    move: Move | None = None,
    letters: bool = False,
) -> Picture:
    """The seat's cards and tile over the table, or over a preview of `move`.

    A move brings its own pick and turn. Numbers and letters are always those of `view.table`,
    before the move. Raises IllegalMove if the move cannot be played.
    """
    if move:
        pick, turn = move.pick, move.turn
    in_hand = picked_tile(view.hand, pick).turned(turn) if view.hand else None
    contents = _contents(view, in_hand, move, letters)
    layout = Layout.of(_zoomed(contents) if move and not letters else contents.cells())
    table_bottom = _TABLE_TOP + layout.height
    sheet = Sheet(WIDTH, table_bottom + MARGIN + (_CAPTION_HEIGHT + 10 if move else 0))
    _draw_cards(say, sheet, view)
    if in_hand:
        _draw_hand(say, sheet, view, pick, in_hand)
    report = contents.turn if move else None
    if report:
        _draw_caption(say, sheet, view, report, table_bottom + 10)
    draw_playing_area(say, sheet, contents, layout, _TABLE_TOP, layout.detail)
    return Picture(png_bytes(sheet.image), "turn.png", panel_alt(say, view, pick, turn, report))


def missions_picture(say: Language, view: SeatView) -> Picture:
    """The seat's cards, large, each with a line on how its shape may lie."""
    cards = _cards(view)
    width = 280 if len(cards) < 3 else 230
    hints_top = 84 + card_height(width) + 32
    sheet = Sheet(WIDTH, hints_top + 66 if cards else 84)
    sheet.write(_cards_title(say, view), (WIDTH // 2, 42), 38, TEXT, align="centre")
    for index, (colour, shape) in enumerate(cards):
        room = INNER_WIDTH // len(cards)
        middle = MARGIN + index * room + room // 2
        sheet.paste(card(say, colour, shape, width), middle - width // 2, 84)
        sheet.write_hint(say(SHAPE_HINTS[shape]), (middle, hints_top), width, "centre")
    return Picture(png_bytes(sheet.image), "missions.png", missions_alt(say, view))


def _contents(view: SeatView, in_hand: Tile | None, move: Move | None, letters: bool) -> Contents:
    # Choosing what to rotate or remove needs no free cells, and without them the tiles are larger.
    targeting = letters and move and in_hand and in_hand.icon in (Icon.ROTATE, Icon.MINUS)
    numbers = {} if targeting or view.is_over else free_numbers(view.table)
    table, report = preview(view, move) if move else (view.table, view.last)
    return Contents(table, report, numbers, tile_letters(view.table) if letters else {})


def _zoomed(contents: Contents) -> set[Cell]:
    """The cells near the placed tile, and those at or beside whatever else the move affects."""
    assert contents.turn is not None
    (x, y), (across, down) = contents.turn.cell, _ZOOM_REACH
    near = Area(x - across, y - down, 2 * across + 1, 2 * down + 1)
    beside = {side for cell in contents.turn_cells() for side in (cell, *sides(cell))}
    return {cell for cell in contents.cells() if cell in near or cell in beside}


def _cards(view: SeatView) -> list[tuple[Colour | None, Shape]]:
    if view.younger:
        return [(None, shape) for shape in Shape]
    return [(mission.colour, mission.shape) for mission in own_missions(view)]


def _cards_title(say: Language, view: SeatView) -> str:
    if view.younger:
        return say("Make any of these in one colour")
    return say("Your missions") if own_missions(view) else say("You hold no missions")


def _draw_cards(say: Language, sheet: Sheet, view: SeatView) -> None:
    sheet.write(_cards_title(say, view), (MARGIN + 4, _TITLES_Y), 26, MUTED, 500)
    for index, (colour, shape) in enumerate(_cards(view)):
        sheet.paste(
            card(say, colour, shape, _CARD_WIDTH), MARGIN + index * (_CARD_WIDTH + 8), _CARDS_TOP
        )


def _draw_hand(say: Language, sheet: Sheet, view: SeatView, pick: int, in_hand: Tile) -> None:
    count, right = len(view.hand), WIDTH - MARGIN
    own = say("Your tiles") if count > 1 else say("Your tile")
    title = own if view.seat == view.to_move else say("Flipped tile")
    sheet.write(title, (right - 4, _TITLES_Y), 26, MUTED, 250, "right")
    if count == 1:
        size = card_height(_CARD_WIDTH)
        sheet.paste(sprites.tile(in_hand, size, BACKDROP), right - size, _CARDS_TOP)
        return
    top, pad = _CARDS_TOP + 8, markers.overhang(_HAND_SIZE)
    for number, tile in enumerate(view.hand, start=1):
        left = right + 10 - (count + 1 - number) * (_HAND_SIZE + 18)
        picked = number == pick
        sheet.paste(sprites.tile(in_hand if picked else tile, _HAND_SIZE, BACKDROP), left, top)
        if picked:
            sheet.stamp(markers.frame(_HAND_SIZE, SKY), left - pad, top - pad)
        label, ink = (f"✓ {number}", SKY) if picked else (str(number), MUTED)
        sheet.write(label, (left + _HAND_SIZE // 2, top + _HAND_SIZE + 30), 32, ink, align="centre")


def _draw_caption(
    say: Language, sheet: Sheet, view: SeatView, report: TurnReport, top: int
) -> None:
    label = cell_labels(view.table)[report.cell]
    made = mission_names(say, (done.mission for done in report.completed))
    if made and report.covered:
        words = say("✓ On top of {label} completes {missions}", label=label, missions=made)
    elif made:
        words = say("✓ Cell {label} completes {missions}", label=label, missions=made)
    elif report.covered:
        words = say("On top of {label}  ·  completes nothing", label=label)
    else:
        words = say("Cell {label}  ·  completes nothing", label=label)
    ground, ink = (GOOD, BACKDROP) if made else (PANEL, TEXT)
    sheet.panel((MARGIN, top, WIDTH - MARGIN, top + _CAPTION_HEIGHT), ground)
    sheet.write(
        words, (WIDTH // 2, top + _CAPTION_HEIGHT // 2), 30, ink, INNER_WIDTH - 20, "centre"
    )
