"""The menus and buttons of the turn panel."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption

from bot.chat.screen import MENU_LIMIT, Control, Row, button, menu
from bot.games.tiles.draft import NOTHING, PAGE, Draft
from render.common.language import N_, Language
from render.tiles.labels import cell_labels
from render.tiles.text import cell_words
from rules.tiles.pieces import Colour, Icon
from rules.tiles.table import Cell, cell_name
from rules.tiles.view import SeatView

_COLOURS = {
    Colour.RED: N_("Red"),
    Colour.YELLOW: N_("Yellow"),
    Colour.GREEN: N_("Green"),
    Colour.PURPLE: N_("Purple"),
}
_QUARTERS = {1: N_("A quarter turn right"), 2: N_("A half turn"), 3: N_("A quarter turn left")}
# The menu's title, an option for a tile, and the option for none.
_ROTATE = N_("Rotate a tile (optional)"), N_("Rotate tile {label}"), N_("Rotate nothing")
_REMOVE = N_("Remove a tile (optional)"), N_("Remove tile {label}"), N_("Remove nothing")


class Controls:
    def __init__(
        self, say: Language, match_id: int, position: int, view: SeatView, draft: Draft
    ) -> None:
        self._here = match_id, position, draft
        self._say = say
        self._view = view
        self._draft = draft
        self._labels = cell_labels(view.table)

    def rows(self) -> list[Row]:
        say, draft, table = self._say, self._draft, self._view.table
        cells = self._paged(table.free_cells(), N_("Cell {label}"), draft.cell, draft.cell_page, [])
        buttons = [button(say.in_context("spin a tile", "Turn"), "panel", *self._here, "turn")]
        if len(self._view.hand) == 2:
            buttons.append(button(say("Other tile"), "panel", *self._here, "swap"))
        if draft.cell:  # A preview is zoomed in, and this leads back to the whole table.
            buttons.append(button(say("Other cell"), "panel", *self._here, "back"))
        buttons.append(
            button(
                say("Confirm"),
                "confirm",
                *self._here,
                style=ButtonStyle.success,
                disabled=not draft.cell,
            )
        )
        menus = [self._menu(say("Choose a cell"), cells, "cell"), *self._power_menus()]
        return [*([one] for one in menus), buttons]

    def _power_menus(self) -> list[Control]:
        say, draft, icon = self._say, self._draft, self._draft.tile(self._view).icon
        if icon is Icon.WILD:
            colours = [
                SelectOption(
                    label=say(_COLOURS[colour]), value=colour, default=colour is draft.wild
                )
                for colour in Colour
            ]
            blank = SelectOption(label=say("Leave it blank"), value=NOTHING)
            return [self._menu(say("Colour of the four-colour dot"), [*colours, blank], "wild")]
        if icon is Icon.CROSS:
            tiles = self._view.table.cells()
            options = self._paged(
                tiles, N_("Cover tile {label}"), draft.cell, draft.target_page, []
            )
            return [self._menu(say("Or cover a tile"), options, "cover")]
        targets = draft.targets(self._view)
        if not targets:
            return []
        title, option, nothing = _ROTATE if icon is Icon.ROTATE else _REMOVE
        unused = [SelectOption(label=say(nothing), value=NOTHING)]
        options = self._paged(targets, option, draft.target, draft.target_page, unused)
        menus = [self._menu(say(title), options, "target")]
        if icon is Icon.ROTATE and draft.target:
            turns = [
                SelectOption(label=say(words), value=str(n), default=n == draft.quarters)
                for n, words in _QUARTERS.items()
            ]
            menus.append(self._menu(say("How far"), turns, "quarters"))
        return menus

    def _menu(self, placeholder: str, options: Sequence[SelectOption], control: str) -> Control:
        return menu(placeholder, options, "panel", *self._here, control)

    def _paged(
        self,
        cells: Sequence[Cell],
        option: str,
        chosen: Cell | None,
        page: int,
        always: list[SelectOption],
    ) -> list[SelectOption]:
        """One page of the cells, and an option that leads to each other page."""
        say, labels, room = self._say, self._labels, MENU_LIMIT - len(always)
        count = next(n for n in range(1, room) if n * (room - (n - 1)) >= len(cells))
        size = room - (count - 1)
        pages = [cells[start : start + size] for start in range(0, len(cells), size)]
        page = min(page, len(pages) - 1)
        links = [
            SelectOption(
                label=say(
                    "More: {first} to {last}…", first=labels[other[0]], last=labels[other[-1]]
                ),
                value=f"{PAGE}{number}",
            )
            for number, other in enumerate(pages)
            if number != page
        ]
        options = [
            SelectOption(
                label=say(option, label=labels[cell]),
                value=cell_name(cell),
                description=cell_words(say, self._view.table, cell) or None,
                default=cell == chosen,
            )
            for cell in pages[page]
        ]
        return [*options, *links, *always]
