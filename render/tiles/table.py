"""The picture on a tile game's public message."""

from collections.abc import Sequence
from functools import lru_cache

from render.common.fonts import drawable_name, fit
from render.common.picture import Picture, png_bytes
from render.common.theme import BACKDROP, MUTED, TEXT, YELLOW
from render.tiles import sprites
from render.tiles.alt import table_alt
from render.tiles.felt import Spread, draw_felt
from render.tiles.labels import free_numbers
from render.tiles.layout import Layout
from render.tiles.plates import draw_plates, plates_height
from render.tiles.sheet import MARGIN, WIDTH, Sheet
from render.tiles.words import ICON_NAMES, headline, tiles_left
from rules.tiles.view import SeatView

_HEADER_HEIGHT = 124
_FLIPPED_SIZE = 104


def table_picture(view: SeatView, names: Sequence[str], *, no_result: bool = False) -> Picture:
    """`no_result` is for a game that was stopped or cancelled."""
    numbers = {} if view.is_over or no_result else free_numbers(view.table)
    spread = Spread(view.table, view.last, numbers)
    layout = Layout.of(spread.cells())
    sheet = table_sheet(view, names, spread, layout, detail=layout.detail, no_result=no_result)
    return Picture(png_bytes(sheet.image), "table.png", table_alt(view, names, no_result))


def table_sheet(
    view: SeatView,
    names: Sequence[str],
    spread: Spread,
    layout: Layout,
    *,
    detail: int = 1,
    no_result: bool = False,
) -> Sheet:
    drawn_names = [_drawable(name, seat) for seat, name in enumerate(names)]
    plates_top = _HEADER_HEIGHT + layout.height + 12
    sheet = Sheet(WIDTH, plates_top + plates_height(view) + MARGIN)
    _draw_header(sheet, view, drawn_names, no_result)
    draw_plates(sheet, view, drawn_names, plates_top, no_result)
    draw_felt(sheet, spread, layout, _HEADER_HEIGHT, detail)
    return sheet


@lru_cache(maxsize=4096)
def _drawable(name: str, seat: int) -> str:
    return drawable_name(name, f"Player {seat + 1}")


@lru_cache(maxsize=1024)
def _shortened(name: str, room: int) -> str:
    return fit(name, room, 36)[0]


def _draw_header(sheet: Sheet, view: SeatView, names: Sequence[str], no_result: bool) -> None:
    left, right = MARGIN + 8, WIDTH - MARGIN
    playing = not view.is_over and not no_result
    if playing and not view.double_handed:
        right = _draw_flipped(sheet, view)
    # Names are cut here, so that what is said of them never is.
    room = (right - left - 170) if len(view.winners) < 2 else 205
    title = headline(view, [_shortened(name, room) for name in names], no_result)
    ink = YELLOW.face if view.winners and not no_result else TEXT
    sheet.write(title, (left, 44), 42, ink, right - left)
    variants = {
        "Younger Players": view.younger,
        "Open Missions": view.open_missions,
        "Double-Handed": view.double_handed,
    }
    facts = [tiles_left(view), *(variant for variant, used in variants.items() if used)]
    sheet.write("  ·  ".join(facts), (left, 92), 27, MUTED, right - left)


def _draw_flipped(sheet: Sheet, view: SeatView) -> int:
    """Returns the left edge of what it drew."""
    flipped, left = view.hand[0], WIDTH - MARGIN - _FLIPPED_SIZE
    sheet.paste(sprites.tile(flipped, _FLIPPED_SIZE, BACKDROP), left, 11)
    sheet.write("Flipped", (left - 12, 46), 25, MUTED, align="right")
    kind = ICON_NAMES[flipped.icon].removesuffix(" dot") if flipped.icon else "tile"
    sheet.write(kind, (left - 12, 78), 25, TEXT if flipped.icon else MUTED, 130, "right")
    return left - 150
