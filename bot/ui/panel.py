"""The private messages of a tile game: the turn panel, and a seat's missions."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption

from bot.ui import match_words
from bot.ui.draft import NOTHING, PAGE, Draft
from bot.ui.markup import lines, listing, relative
from bot.ui.screen import MENU_LIMIT, Control, Row, Screen, button, menu
from bot.ui.table import (
    QUARTER_TURNS,
    as_text,
    completed_words,
    last_placed,
    recent_turns,
    scores,
    turn_words,
)
from render.tiles.labels import cell_labels
from render.tiles.panel import missions_picture, panel_picture
from render.tiles.text import cell_words, tile_emoji, tile_words
from render.tiles.words import own_missions
from rules.match.state import Match
from rules.tiles.pieces import Colour, Icon
from rules.tiles.table import Cell, cell_name
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView, preview

RENEWED = "That panel was from an earlier turn, so nothing was played. This is the table now."

_POWERS = {
    Icon.WILD: "🌈 **Four-colour dot**: choose its colour. Left alone, it stays blank.",
    Icon.ROTATE: "🔄 **Rotate**: after placing, you may turn another tile.",
    Icon.CROSS: "➕ **Cross**: you may place this tile on top of another.",
    Icon.MINUS: "➖ **Minus**: after placing, you may remove another tile.",
}


def panel_screen(
    match_id: int, match: Match, view: SeatView, draft: Draft, remark: str = ""
) -> Screen:
    """`match` is read only for what is public: names, the position and the clock."""
    tile, move = draft.tile(view), draft.move(view)
    table, report = preview(view, move) if move else (view.table, None)
    spare = view.hand[2 - draft.pick] if len(view.hand) == 2 else None
    named, deadline = match_words.names(match), match.turn.displayed_deadline
    # On a phone, the panel has pushed the table's own message out of sight.
    news = lines(*recent_turns(view, named), scores(view, named)).splitlines()
    content = lines(
        remark,
        *(f"-# {line}" for line in news),
        _missions(view),
        f"Your tile: {tile_words(tile)}" + (f" (other: {tile_words(spare)})" if spare else ""),
        tile.icon and _POWERS[tile.icon],
        _forecast(view, report) if report else "Choose a numbered cell. **Turn** spins your tile.",
        f"⏱️ Time runs out {relative(deadline)}" if deadline else None,
    )
    # Letters hide part of each dot, so they show only while a menu of tiles waits for a choice.
    may_cover = tile.icon is Icon.CROSS and not (report and report.covered)
    letters = may_cover or bool(draft.targets(view) and not draft.target)
    picture = panel_picture(view, pick=draft.pick, turn=draft.turn, move=move, letters=letters)
    rows = Controls(match_id, match.position, view, draft).rows()
    above = lines(tile_emoji(tile), _preview_key(view, report) if report else last_placed(view))
    return Screen(content, [picture], rows, lambda room: as_text(table, above, room, view.table))


def missions_screen(view: SeatView) -> Screen:
    return Screen(_missions(view), [missions_picture(view)], as_text=lambda _: "")


def played_screen(match_id: int, view: SeatView, report: TurnReport) -> Screen:
    """What the panel becomes. Its `Play` saves scrolling back to the table."""
    if view.is_over:
        return Screen(f"You {turn_words(report)}. The game is over.")
    row = [button("Play", "play", match_id, style=ButtonStyle.primary)]
    return Screen(lines(f"You {turn_words(report)}.", _missions(view)), rows=[row])


def _missions(view: SeatView) -> str:
    if view.younger:
        return "Make a row, a square or an L of four dots in any one colour."
    held = listing([f"**{mission}**" for mission in own_missions(view)])
    return f"Your missions: {held}" if held else "You hold no missions: the pile is empty."


def _forecast(view: SeatView, report: TurnReport) -> str:
    label = cell_labels(view.table)[report.cell]
    where = f"On top of tile {label}" if report.covered else f"In cell {label}"
    made = f"completes {completed_words(report)} ✅" if report.completed else "completes nothing."
    return f"{where}, this move {made}\nNothing happens until you press **Confirm**."


def _preview_key(view: SeatView, report: TurnReport) -> str:
    labels = cell_labels(view.table)
    facts = [f"your tile is at {labels[report.cell]}"]
    if report.rotated:
        facts.append(f"{labels[report.rotated[0]]} is rotated")
    if report.removed:
        facts.append(f"{labels[report.removed[0]]} is removed")
    return f"Preview: {listing(facts)}."


class Controls:
    def __init__(self, match_id: int, position: int, view: SeatView, draft: Draft) -> None:
        self._here = match_id, position, draft
        self._view = view
        self._draft = draft
        self._labels = cell_labels(view.table)

    def rows(self) -> list[Row]:
        draft, table = self._draft, self._view.table
        cells = self._paged(table.free_cells(), "Cell", draft.cell, draft.cell_page, [])
        buttons = [button("Turn", "panel", *self._here, "turn")]
        if len(self._view.hand) == 2:
            buttons.append(button("Other tile", "panel", *self._here, "swap"))
        if draft.cell:  # A preview is zoomed in, and this leads back to the whole table.
            buttons.append(button("Other cell", "panel", *self._here, "back"))
        buttons.append(
            button(
                "Confirm",
                "confirm",
                *self._here,
                style=ButtonStyle.success,
                disabled=not draft.cell,
            )
        )
        menus = [self._menu("Choose a cell", cells, "cell"), *self._power_menus()]
        return [*([one] for one in menus), buttons]

    def _power_menus(self) -> list[Control]:
        draft, icon = self._draft, self._draft.tile(self._view).icon
        if icon is Icon.WILD:
            colours = [
                SelectOption(label=colour.title(), value=colour, default=colour is draft.wild)
                for colour in Colour
            ]
            blank = SelectOption(label="Leave it blank", value=NOTHING)
            return [self._menu("Colour of the four-colour dot", [*colours, blank], "wild")]
        if icon is Icon.CROSS:
            tiles = self._view.table.cells()
            options = self._paged(tiles, "Cover tile", draft.cell, draft.target_page, [])
            return [self._menu("Or cover a tile", options, "cover")]
        targets = draft.targets(self._view)
        if not targets:
            return []
        verb = "Rotate" if icon is Icon.ROTATE else "Remove"
        unused = [SelectOption(label=f"{verb} nothing", value=NOTHING)]
        options = self._paged(targets, f"{verb} tile", draft.target, draft.target_page, unused)
        menus = [self._menu(f"{verb} a tile (optional)", options, "target")]
        if icon is Icon.ROTATE and draft.target:
            turns = [
                SelectOption(label=words.capitalize(), value=str(n), default=n == draft.quarters)
                for n, words in QUARTER_TURNS.items()
            ]
            menus.append(self._menu("How far", turns, "quarters"))
        return menus

    def _menu(self, placeholder: str, options: Sequence[SelectOption], control: str) -> Control:
        return menu(placeholder, options, "panel", *self._here, control)

    def _paged(
        self,
        cells: Sequence[Cell],
        noun: str,
        chosen: Cell | None,
        page: int,
        always: list[SelectOption],
    ) -> list[SelectOption]:
        """One page of the cells, and an option that leads to each other page."""
        room = MENU_LIMIT - len(always)
        count = next(n for n in range(1, room) if n * (room - (n - 1)) >= len(cells))
        size = room - (count - 1)
        pages = [cells[start : start + size] for start in range(0, len(cells), size)]
        page = min(page, len(pages) - 1)
        links = [
            SelectOption(
                label=f"More: {self._labels[other[0]]} to {self._labels[other[-1]]}…",
                value=f"{PAGE}{number}",
            )
            for number, other in enumerate(pages)
            if number != page
        ]
        options = [
            SelectOption(
                label=f"{noun} {self._labels[cell]}",
                value=cell_name(cell),
                description=cell_words(self._view.table, cell) or None,
                default=cell == chosen,
            )
            for cell in pages[page]
        ]
        return [*options, *links, *always]
