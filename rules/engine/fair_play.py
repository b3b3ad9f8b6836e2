"""Which positions the coach must keep from someone who has a game in play. It needs no solver."""

from rules.classic.board import HEIGHT, WIDTH, Board

_MOVES_ON = 2
_STRIDE = HEIGHT + 1


def is_off_limits(board: Board, in_play: Board) -> bool:
    """Whether it is the game's position, one or two moves on, or the mirror image of either."""
    if not 0 <= board.disc_count - in_play.disc_count <= _MOVES_ON:
        return False
    mirror = Board(_mirrored(in_play.first_discs), _mirrored(in_play.second_discs))
    return _leads_to(in_play, board) or _leads_to(mirror, board)


def _leads_to(start: Board, board: Board) -> bool:
    if start.first_discs & ~board.first_discs or start.second_discs & ~board.second_discs:
        return False
    return start == board or any(_leads_to(start.play(c), board) for c in start.legal_columns())


def _mirrored(discs: int) -> int:
    columns = (discs >> _STRIDE * index & (1 << HEIGHT) - 1 for index in reversed(range(WIDTH)))
    return sum(column << _STRIDE * index for index, column in enumerate(columns))
