"""One box a player: name, score, completed cards and, under Open Missions, held ones."""

from collections.abc import Sequence

from render.common.theme import BACKDROP, MUTED, PANEL, TEXT, YELLOW, Rgb
from render.tiles.cards import SMALL_CARD, empty_slot, small_card
from render.tiles.sheet import INNER_WIDTH, MARGIN, Sheet
from rules.tiles.game import MISSIONS_HELD, MISSIONS_TO_WIN
from rules.tiles.view import SeatView

_GAP = 10
_WIDTH = (INNER_WIDTH - _GAP) // 2
_INSET = 14
_PITCH = SMALL_CARD[0] + 4
_HEIGHT = SMALL_CARD[1] + 54
NAME_ROOM = _WIDTH - 2 * _INSET - 36  # What a mark leaves of the line.
NAME_SIZE = 24  # The smallest.


def player_boxes_height(view: SeatView) -> int:
    return (view.players + 1) // 2 * (_HEIGHT + _GAP) - _GAP


def draw_player_boxes(
    sheet: Sheet, view: SeatView, names: Sequence[str], top: int, no_result: bool
) -> None:
    for seat, name in enumerate(names):
        row, column = divmod(seat, 2)
        x, y = MARGIN + column * (_WIDTH + _GAP), top + row * (_HEIGHT + _GAP)
        mark, ground, ink = _look(view, seat, no_result)
        sheet.panel((x, y, x + _WIDTH, y + _HEIGHT), ground)
        left, right, cards_top = x + _INSET, x + _WIDTH - _INSET, y + _HEIGHT - SMALL_CARD[1] - 10
        sheet.write(mark + name, (left, y + 24), 28, ink, right - left, smallest=NAME_SIZE)
        _draw_completed(sheet, view, seat, (left, cards_top), ground)
        if view.open_missions:
            held_left = right - MISSIONS_HELD * _PITCH + 4
            for index, mission in enumerate(view.held[seat] or ()):
                held = small_card(mission, ground, False)
                sheet.paste(held, held_left + index * _PITCH, cards_top)
        else:
            score = f"{view.scores[seat]}/{MISSIONS_TO_WIN}"
            sheet.write(score, (right, cards_top + SMALL_CARD[1] // 2), 44, ink, align="right")


def _look(view: SeatView, seat: int, no_result: bool) -> tuple[str, Rgb, Rgb]:
    """A mark to go before the seat's name, its box's colour, and its ink."""
    if seat in view.dropped:
        return "✗ ", PANEL, MUTED
    if seat in view.winners and not no_result:
        return "★ ", YELLOW.face, BACKDROP
    if seat == view.to_move and not no_result:
        return "▶ ", TEXT, BACKDROP
    return "", PANEL, TEXT


def _draw_completed(
    sheet: Sheet, view: SeatView, seat: int, at: tuple[int, int], ground: Rgb
) -> None:
    cards = [small_card(mission, ground) for mission in view.completed[seat]]
    cards += [empty_slot(ground)] * (MISSIONS_TO_WIN - len(cards))
    # A last turn that completes two missions makes five cards, which overlap.
    pitch = _PITCH * (MISSIONS_TO_WIN - 1) // (len(cards) - 1)
    for index, card in enumerate(cards):
        sheet.paste(card, at[0] + index * pitch, at[1])
