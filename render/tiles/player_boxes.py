"""One box a player: name, state, completed cards and, under Open Missions, held ones."""

from collections.abc import Sequence

from render.common.language import Language
from render.common.theme import BACKDROP, BAD, MUTED, PANEL, TEXT, YELLOW, Rgb
from render.tiles.cards import SMALL_CARD, empty_slot, small_card
from render.tiles.colours import TABLE_BLUE
from render.tiles.sheet import INNER_WIDTH, MARGIN, Sheet
from rules.tiles.game import MISSIONS_HELD, MISSIONS_TO_WIN
from rules.tiles.view import SeatView

_GAP = 10
_WIDTH = (INNER_WIDTH - _GAP) // 2
_INSET = 14
_PITCH = SMALL_CARD[0] + 4


def player_boxes_height(view: SeatView) -> int:
    return (view.players + 1) // 2 * (_box_height(view) + _GAP) - _GAP


def draw_player_boxes(
    say: Language, sheet: Sheet, view: SeatView, names: Sequence[str], top: int, no_result: bool
) -> None:
    height = _box_height(view)
    for seat, name in enumerate(names):
        row, column = divmod(seat, 2)
        x, y = MARGIN + column * (_WIDTH + _GAP), top + row * (height + _GAP)
        state, ground, ink, state_ink = _look(say, view, seat, no_result)
        sheet.panel((x, y, x + _WIDTH, y + height), ground)
        left, right, cards_top = x + _INSET, x + _WIDTH - _INSET, y + height - SMALL_CARD[1] - 10
        if view.open_missions:
            sheet.write(name, (left, y + 25), 28, ink, 215, smallest=23)
            sheet.write(state, (right, y + 25), 23, state_ink, 132, "right")
            _draw_completed(sheet, view, seat, (left, cards_top), ground)
            held_left = right - MISSIONS_HELD * _PITCH + 4
            for index, mission in enumerate(view.held[seat] or ()):
                sheet.paste(
                    small_card(mission, ground, False), held_left + index * _PITCH, cards_top
                )
        else:
            cards_left = right - MISSIONS_TO_WIN * _PITCH + 6
            sheet.write(name, (left, y + 28), 28, ink, cards_left - left - 6, smallest=23)
            sheet.write(state, (left, y + 62), 23, state_ink, cards_left - left - 6)
            _draw_completed(sheet, view, seat, (cards_left, cards_top), ground)


def _box_height(view: SeatView) -> int:
    return SMALL_CARD[1] + (58 if view.open_missions else 20)


def _look(say: Language, view: SeatView, seat: int, no_result: bool) -> tuple[str, Rgb, Rgb, Rgb]:
    """The seat's state in words, its box's colour, and inks for the name and the state."""
    if seat in view.dropped:
        return say.in_context("of the game", "Out"), PANEL, MUTED, BAD
    if seat in view.winners and not no_result:
        return say("★ Winner"), YELLOW.face, BACKDROP, BACKDROP
    if seat == view.to_move and not no_result:
        return say("▶ To move"), TEXT, BACKDROP, TABLE_BLUE
    score = say("{completed} of {needed}", completed=view.scores[seat], needed=MISSIONS_TO_WIN)
    return score, PANEL, TEXT, MUTED


def _draw_completed(
    sheet: Sheet, view: SeatView, seat: int, at: tuple[int, int], ground: Rgb
) -> None:
    cards = [small_card(mission, ground) for mission in view.completed[seat]]
    cards += [empty_slot(ground)] * (MISSIONS_TO_WIN - len(cards))
    # A last turn that completes two missions makes five cards, which overlap.
    pitch = _PITCH * (MISSIONS_TO_WIN - 1) // (len(cards) - 1)
    for index, card in enumerate(cards):
        sheet.paste(card, at[0] + index * pitch, at[1])
