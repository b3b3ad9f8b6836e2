"""A whole tile game as a GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from render.common.language import Language
from render.common.picture import Frame, Picture, gif_bytes
from render.tiles.alt import table_alt
from render.tiles.layout import Layout
from render.tiles.playing_area import Contents
from render.tiles.table import table_sheet
from rules.tiles.view import SeatView

SIZE_LIMIT = 1024 * 1024

# In milliseconds.
_TURN = 800
_MISSION = 1800
_RESULT = 2000


def tiles_replay_picture(
    say: Language, views: Sequence[SeatView], names: Sequence[str], *, no_result: bool = False
) -> Picture:
    """`views` are the public's, in order. A game too large for the size limit skips turns.

    The final position is the first frame, since that is all that some clients show.
    """
    if not views:
        raise ValueError("A replay needs at least one view of the game.")
    layout = Layout.of({cell for view in views for cell in Contents(view.table, view.last).cells()})
    # A frame names who just played. Who is next would mislead, and flicker.
    final, earlier = views[-1], [replace(view, to_move=None, winners=()) for view in views[:-1]]

    def frames() -> Iterator[Frame]:
        for view in (final, *earlier):
            contents, stopped = Contents(view.table, view.last), no_result and view is final
            sheet = table_sheet(say, view, names, contents, layout, no_result=stopped)
            pause = _MISSION if view.last and view.last.completed else _TURN
            yield sheet.image, _RESULT if view is final else pause

    while len(data := gif_bytes(frames())) > SIZE_LIMIT and earlier:
        earlier = earlier[1::2]
    title = say.plural(
        "Replay of a tile game, {count} turn.",
        "Replay of a tile game, {count} turns.",
        len(final.history),
    )
    return Picture(data, "replay.gif", table_alt(say, final, names, no_result, title))
