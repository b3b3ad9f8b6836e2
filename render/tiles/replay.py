"""A whole tile game as a GIF."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from render.common.picture import Picture
from render.tiles.alt import table_alt
from render.tiles.felt import Spread
from render.tiles.layout import Layout
from render.tiles.table import table_sheet
from rules.tiles.view import SeatView

SIZE_LIMIT = 1024 * 1024

# In milliseconds.
_TURN = 800
_MISSION = 1800
_RESULT = 2000


def tiles_replay_picture(
    views: Sequence[SeatView], names: Sequence[str], *, no_result: bool = False
) -> Picture:
    """`views` are the public's, in order. A game too large for the size limit skips turns.

    The final position is the first frame, since that is all that some clients show.
    """
    if not views:
        raise ValueError("A replay needs at least one view of the game.")
    layout = Layout.of({cell for view in views for cell in Spread(view.table, view.last).cells()})
    # A frame names who just played. Who is next would mislead, and flicker.
    final, earlier = views[-1], [replace(view, to_move=None, winners=()) for view in views[:-1]]
    while len(data := _gif(earlier, final, names, layout, no_result)) > SIZE_LIMIT and earlier:
        earlier = earlier[1::2]
    title = f"Replay of a tile game, {len(final.history)} turns."
    return Picture(data, "replay.gif", table_alt(final, names, no_result, title))


def _gif(
    earlier: list[SeatView], final: SeatView, names: Sequence[str], layout: Layout, no_result: bool
) -> bytes:
    ending = table_sheet(final, names, Spread(final.table, final.last), layout, no_result=no_result)
    frames = (table_sheet(view, names, Spread(view.table, view.last), layout) for view in earlier)
    pauses = [_MISSION if view.last and view.last.completed else _TURN for view in earlier]
    buffer = BytesIO()
    # The loop comes back round to the ending. Pillow makes what a frame leaves alone transparent.
    ending.image.save(
        buffer,
        "GIF",
        save_all=True,
        append_images=(frame.image for frame in frames),
        duration=[_RESULT, *pauses] if earlier else _RESULT,
        loop=0,
        optimize=True,
    )
    return buffer.getvalue()
