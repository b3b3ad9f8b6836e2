"""The phrases that pictures, alt text and the text table share."""

from collections.abc import Iterable, Sequence
from itertools import compress

from render.common.language import N_, Language
from rules.tiles.pieces import BLANK, COLOURS, Colour, Icon, Mission, Shape
from rules.tiles.view import SeatView

_COLOUR_NAMES = {
    Colour.RED: N_("red"),
    Colour.YELLOW: N_("yellow"),
    Colour.GREEN: N_("green"),
    Colour.PURPLE: N_("purple"),
}
DOT_NAMES: dict[str, str] = {
    **{letter: _COLOUR_NAMES[colour] for letter, colour in COLOURS.items()},
    Icon.WILD: N_("four-colour dot"),
    Icon.ROTATE: N_("rotate"),
    Icon.CROSS: N_("cross"),
    Icon.MINUS: N_("minus"),
    BLANK: N_("blank"),
}
# In a sentence, and as a card's title.
_MISSION_NAMES = {
    Mission(Colour.RED, Shape.ROW): (N_("red row"), N_("Red row")),
    Mission(Colour.RED, Shape.SQUARE): (N_("red square"), N_("Red square")),
    Mission(Colour.RED, Shape.L): (N_("red L"), N_("Red L")),
    Mission(Colour.YELLOW, Shape.ROW): (N_("yellow row"), N_("Yellow row")),
    Mission(Colour.YELLOW, Shape.SQUARE): (N_("yellow square"), N_("Yellow square")),
    Mission(Colour.YELLOW, Shape.L): (N_("yellow L"), N_("Yellow L")),
    Mission(Colour.GREEN, Shape.ROW): (N_("green row"), N_("Green row")),
    Mission(Colour.GREEN, Shape.SQUARE): (N_("green square"), N_("Green square")),
    Mission(Colour.GREEN, Shape.L): (N_("green L"), N_("Green L")),
    Mission(Colour.PURPLE, Shape.ROW): (N_("purple row"), N_("Purple row")),
    Mission(Colour.PURPLE, Shape.SQUARE): (N_("purple square"), N_("Purple square")),
    Mission(Colour.PURPLE, Shape.L): (N_("purple L"), N_("Purple L")),
}
_ANY_COLOUR = {Shape.ROW: N_("Any row"), Shape.SQUARE: N_("Any square"), Shape.L: N_("Any L")}
SHAPE_HINTS = {
    Shape.ROW: N_("Across, down or diagonal"),
    Shape.SQUARE: N_("Two by two, on any tiles"),
    Shape.L: N_("Any way round, mirrored too"),
}


def mission_name(say: Language, mission: Mission) -> str:
    """As in a sentence: "red row"."""
    return say(_MISSION_NAMES[mission][0])


def mission_names(say: Language, missions: Iterable[Mission]) -> str:
    return say.listing(mission_name(say, mission) for mission in missions)


def card_title(say: Language, colour: Colour | None, shape: Shape) -> str:
    return say(_MISSION_NAMES[Mission(colour, shape)][1] if colour else _ANY_COLOUR[shape])


def seat_name(say: Language, seat: int) -> str:
    """For a player whose own name cannot be shown."""
    return say("Player {number}", number=seat + 1)


def headline(say: Language, view: SeatView, names: Sequence[str], no_result: bool) -> str:
    if no_result:
        return say("No result")
    if view.to_move is not None:
        return say("{name} to move", name=names[view.to_move])
    winners = [names[seat] for seat in view.winners]
    if len(winners) == 1:
        return say("{name} wins", name=winners[0])
    if winners:
        return say.plural("{count} player wins", "{count} players share the win", len(winners))
    if view.last:  # A replay's frame: nobody is to move, and nobody has won yet.
        return say("Turn {number}: {name}", number=len(view.history), name=names[view.last.seat])
    return say("The first tile")


def tiles_left(say: Language, view: SeatView) -> str:
    return say.plural("{count} tile left", "{count} tiles left", view.tiles_left)


def variants(say: Language, view: SeatView) -> list[str]:
    names = say("Younger Players"), say("Open Missions"), say("Double-Handed")
    return list(compress(names, (view.younger, view.open_missions, view.double_handed)))


def own_missions(view: SeatView) -> tuple[Mission, ...]:
    return () if view.seat is None else view.held[view.seat] or ()
