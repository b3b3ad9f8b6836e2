# numba is only partly annotated.
# mypy: allow-untyped-calls
"""The compiled search. Importing this module loads numba and compiles, or reads numba's cache.

All compiled code is in this one file because numba checks only the file of the function it cached:
a helper kept elsewhere could change and leave stale machine code behind.

Bitboards are laid out as in `rules.classic`. `mine` is the discs of the player to move, `ply` the
number of discs on the board, and a threat is an empty cell that would complete four.
"""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

BOTTOM = sum(1 << 7 * column for column in range(7))
COLUMN = 0b111111
CELLS = BOTTOM * COLUMN
ODD_ROWS = BOTTOM * 0b010101
EVEN_ROWS = BOTTOM * 0b101010
ROOF = BOTTOM << 6
LEFT_HALF = (1 << 28) - 1
UNBOUNDED = 22

BOOK_PLY = 12
BOOK_RECORD_BYTES = 5
BOOK_RECORDS = 4_200_899

BUCKET_BITS = 20
TABLE_WORDS = 2 << BUCKET_BITS
KEY_BITS = 49
CHECK_BITS = KEY_BITS - BUCKET_BITS

Pointer = Any
_INT = types.int64
_WORDS = types.CPointer(types.int64)
_BYTES = types.CPointer(types.uint8)
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

_Function = TypeVar("_Function", bound=Callable[..., Any])
_jit: Any = njit
_operation: Callable[[Any], Callable[..., Any]] = intrinsic


def _inlined(function: _Function) -> _Function:
    return cast(_Function, _jit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def _compiled(signature: Any, **options: bool) -> Callable[[_Function], _Function]:
    def compile_function(function: _Function) -> _Function:
        jit = partial(_jit, signature, nogil=True, **_OPTIONS, **options)
        try:
            return cast(_Function, jit(cache=True)(function))
        except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
            # No cache folder is writable, the disk is full or the cache is damaged.
            return cast(_Function, jit()(function))

    return compile_function


# Machine operations that numba lacks.


@_operation
def _count(_context: Any, bits: Any) -> Any:
    return _INT(_INT), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_operation
def _start_of(_context: Any, buffer: Any) -> Any:
    """A bare pointer: an array would cost seven arguments in every recursive call."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.make_array(buffer)(context, builder, args[0]).data

    return types.CPointer(buffer.dtype)(buffer), build


@_operation
def _eight_words(_context: Any) -> Any:
    """Scratch space on the caller's stack."""
    return _WORDS(), lambda _c, builder, _s, _a: cgutils.alloca_once(builder, ir.IntType(64), 8)


@_operation
def _read(_context: Any, memory: Any, index: Any) -> Any:
    """An atomic read of memory that other threads write."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        size = memory.dtype.bitwidth // 8
        return builder.load_atomic(builder.gep(args[0], [args[1]]), "monotonic", size)

    return memory.dtype(memory, _INT), build


@_operation
def _write(_context: Any, words: Any, index: Any, word: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], builder.gep(args[0], [args[1]]), "monotonic", 8)

    return types.void(_WORDS, _INT, _INT), build


@_operation
def _prefetch(_context: Any, words: Any, index: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        address = builder.bitcast(builder.gep(args[0], [args[1]]), cgutils.voidptr_t)
        int32 = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [address, int32(0), int32(3), int32(1)])

    return types.void(_WORDS, _INT), build


# Bitboards.


@_inlined
def _has_four(discs: int) -> bool:
    found = 0
    for step in (1, 6, 7, 8):
        pairs = discs & discs >> step
        found |= pairs & pairs >> 2 * step
    return found != 0


@_inlined
def _threats(discs: int, occupied: int) -> int:
    found = discs << 1 & discs << 2 & discs << 3
    for step in (6, 7, 8):
        before = discs << step & discs << 2 * step
        after = discs >> step & discs >> 2 * step
        found |= before & (discs << 3 * step | discs >> step)
        found |= after & (discs >> 3 * step | discs << step)
    return found & (CELLS ^ occupied)


@_inlined
def _playable(occupied: int) -> int:
    return occupied + BOTTOM & CELLS


@_inlined
def _safe_moves(occupied: int, their_threats: int) -> int:
    """The moves after which the opponent cannot win at once."""
    moves = _playable(occupied)
    blocks = moves & their_threats
    if blocks:
        moves = 0 if blocks & blocks - 1 else blocks
    return moves & ~(their_threats >> 1)


@_inlined
def _mirror(bits: int) -> int:
    mirrored = 0
    for column in range(7):
        mirrored |= (bits >> 7 * column & 127) << 7 * (6 - column)
    return mirrored


@_inlined
def _up_to_lowest(cells: int) -> int:
    """In each column, everything up to and including the lowest of `cells`."""
    stops = cells | ROOF
    return (stops ^ stops - BOTTOM) & CELLS


@_inlined
def _follow_up_ceiling(mine: int, occupied: int, their_threats: int, ply: int) -> int:
    """The most the mover can score if the opponent merely answers each disc on top of it.

    That gives the opponent the even rows, and ends a column at their first threat there. With an
    odd number of cells left they need a threat on an odd row, whose column gives them its odd rows.
    Spare cells at the foot of columns answer each other; the mover is credited with all of them.
    """
    playable = _playable(occupied)
    waiting = their_threats & ~playable
    stops = waiting & EVEN_ROWS
    my_rows = ODD_ROWS
    if ply & 1:
        odd = waiting & ODD_ROWS & _up_to_lowest(stops)
        if not odd:
            return UNBOUNDED
        odd &= -odd
        stops |= odd
        my_rows ^= COLUMN << _count(odd - 1) // 7 * 7
    reachable = _up_to_lowest(stops) & ~occupied
    my_share = reachable & (my_rows | playable)
    if _has_four(mine | my_share):
        return UNBOUNDED
    if stops:
        cells_left: int = _count(reachable)
        return -((44 - ply - cells_left) >> 1)
    return -1 if _has_four(mine ^ occupied | reachable ^ my_share) else 0


# The opening book: sorted records of a big-endian signed 32-bit code and a signed byte.


@_inlined
def _book_code(first_discs: int, occupied: int) -> int:
    """Each column from the bottom: 10 for a first player's disc, 11 for the other's, then 0."""
    code = 0
    for column in range(7):
        cell = 1 << 7 * column
        while cell & occupied:
            code = code << 2 | (2 if cell & first_discs else 3)
            cell <<= 1
        code <<= 1
    return (code << 1 ^ 1 << 31) - (1 << 31)


@_inlined
def _book_find(book: Pointer, code: int) -> int:
    first, span = 0, BOOK_RECORDS
    found = 0
    while span:
        half = span >> 1
        at = (first + half) * BOOK_RECORD_BYTES
        for offset in range(4):
            found = found << 8 & 0xFFFFFFFF | book[at + offset]
        found = (found ^ 1 << 31) - (1 << 31)
        if found == code:
            # 100 less the moves to the end, negative for a loss; 0 for a draw.
            value: int = ((book[at + 4] & 255) ^ 128) - 128
            score = (44 - BOOK_PLY - (100 - abs(value))) >> 1
            return score if value > 0 else -score if value < 0 else 0
        if found < code:
            first, span = first + half + 1, span - half - 1
        else:
            span = half
    return UNBOUNDED


@_inlined
def _book_score(book: Pointer, mine: int, occupied: int) -> int:
    """The exact score at BOOK_PLY, or UNBOUNDED. The book holds one of each mirrored pair."""
    score = _book_find(book, _book_code(mine, occupied))
    if score == UNBOUNDED:
        score = _book_find(book, _book_code(_mirror(mine), _mirror(occupied)))
    return score


# The transposition table, shared by all threads without a lock. An entry is one word, so it is
# never torn: check bits, then a byte each of empty cells, floor + 64 and ceiling + 64. Of the two
# entries in a bucket the first keeps the position nearer the start, and the second the newest.


@_inlined
def _hash(mine: int, occupied: int, ply: int) -> int:
    """One-to-one, so a bucket and its check bits identify a position exactly."""
    key = mine + occupied + BOTTOM
    if ply <= BOOK_PLY:
        key = min(key, _mirror(key))
    return key * 0x13C6EF372FE95 & (1 << KEY_BITS) - 1


@_inlined
def _bucket(hashed: int) -> int:
    return hashed >> CHECK_BITS << 1


@_inlined
def _recall(table: Pointer, hashed: int) -> tuple[int, int]:
    """The known floor and ceiling of a position's score."""
    check = hashed & (1 << CHECK_BITS) - 1 | 1 << CHECK_BITS
    entry, newest = _read(table, _bucket(hashed)), _read(table, _bucket(hashed) + 1)
    if entry >> 24 != check:
        entry = newest
    if entry >> 24 != check:
        entry = 64 - UNBOUNDED << 8 | 64 + UNBOUNDED
    return (entry >> 8 & 255) - 64, (entry & 255) - 64


@_inlined
def _remember(table: Pointer, hashed: int, ply: int, floor: int, ceiling: int) -> None:
    check = hashed & (1 << CHECK_BITS) - 1 | 1 << CHECK_BITS
    slot = _bucket(hashed)
    if _read(table, slot) >> 16 & 255 > 42 - ply:
        slot += 1
    _write(table, slot, check << 24 | 42 - ply << 16 | floor + 64 << 8 | ceiling + 64)


# The search.


@_inlined
def _threat_worth(threats: int, occupied: int, their_threats: int, ply: int) -> int:
    """A threat counts double on the rows its owner gets in an endgame, and not over a rival one."""
    useful = threats & ~(their_threats << 1)
    lasting = useful & ~_playable(occupied) & (EVEN_ROWS if ply & 1 else ODD_ROWS)
    worth: int = _count(useful) + _count(lasting)
    return worth


@_compiled(_INT(_INT, _INT, _INT, _INT, _INT, _WORDS, _BYTES, _BYTES), no_cpython_wrapper=True)
def _search(
    mine: int,
    occupied: int,
    their_threats: int,
    ply: int,
    target: int,
    table: Pointer,
    book: Pointer,
    cancelled: Pointer,
) -> int:
    """Null-window negamax, for a mover who cannot win at once.

    A result of `target` or more is a floor for the score, and any other a ceiling.
    """
    moves = _safe_moves(occupied, their_threats)
    if not moves:
        return -((42 - ply) >> 1)
    if ply >= 40:
        return 0
    floor, ceiling = -((40 - ply) >> 1), (41 - ply) >> 1
    if floor >= target:
        return floor
    if ceiling < target:
        return ceiling
    theirs = mine ^ occupied
    if not moves & moves - 1 and ply != BOOK_PLY:
        after = occupied | moves
        threats = _threats(mine | moves, after)
        return -_search(theirs, after, threats, ply + 1, 1 - target, table, book, cancelled)

    hashed = _hash(mine, occupied, ply)
    floor, ceiling = _recall(table, hashed)
    if floor >= target:
        return floor
    if ceiling < target:
        return ceiling
    if ply == BOOK_PLY:
        score = _book_score(book, mine, occupied)
        if score != UNBOUNDED:
            _remember(table, hashed, ply, score, score)
            return score
    if ply < BOOK_PLY and _mirror(mine + occupied) == mine + occupied:
        moves &= LEFT_HALF

    # Rank the moves, and stop if one of them settles the question with no search.
    under_my_threats = _threats(mine, occupied) >> 1
    ranks, threats_after = _eight_words(), _eight_words()
    count = 0
    while moves:
        move = moves & -moves
        moves ^= move
        after = occupied | move
        _prefetch(table, _bucket(_hash(theirs, after, ply + 1)))
        threats = _threats(mine | move, after)
        if not _safe_moves(after, threats):
            return (41 - ply) >> 1
        score = -_follow_up_ceiling(theirs, after, threats, ply + 1)
        if score >= target:
            return score
        cell = _count(move - 1)
        rank = _threat_worth(threats, after, their_threats, ply) * 8 - abs(cell // 7 - 3)
        if move & under_my_threats:
            rank -= 32  # It lets the opponent block a threat for free.
        ranks[count] = rank << 9 | cell << 3 | count
        threats_after[count] = threats
        count += 1
    if (39 - ply) >> 1 < target:
        return (39 - ply) >> 1

    # A move that the table already knows to be good enough saves searching those ranked above it.
    for index in range(count):
        move = 1 << (ranks[index] >> 3 & 63)
        score = -_recall(table, _hash(theirs, occupied | move, ply + 1))[1]
        if score >= target:
            _remember(table, hashed, ply, score, ceiling)
            return score

    best = -UNBOUNDED
    for index in range(count):
        top = ranks[index]  # Sorted as we go, since the first move usually settles it.
        for other in range(index + 1, count):
            top, ranks[other] = max(top, ranks[other]), min(top, ranks[other])
        after = occupied | 1 << (top >> 3 & 63)
        threats = threats_after[top & 7]
        score = -_search(theirs, after, threats, ply + 1, 1 - target, table, book, cancelled)
        if _read(cancelled, 0):
            return 0  # Meaningless, so it must not reach the table.
        if score >= target:
            _remember(table, hashed, ply, score, ceiling)
            return score
        best = max(best, score)
    _remember(table, hashed, ply, floor, best)
    return best


@_compiled(
    _INT(
        _INT,
        _INT,
        _INT,
        _INT,
        types.Array(types.int64, 1, "C"),
        types.Array(types.uint8, 1, "C", readonly=True),
        types.ByteArray(types.uint8, 1, "C"),
    )
)
def clamped_score(
    first_discs: int, second_discs: int, low: int, high: int, table: Any, book: Any, flag: Any
) -> int:
    """The score, clamped to `low..high`. Meaningless once `flag[0]` is set."""
    occupied = first_discs | second_discs
    ply: int = _count(occupied)
    mine = second_discs if ply & 1 else first_discs
    if _has_four(mine ^ occupied):
        return min(max(-((44 - ply) >> 1), low), high)
    if _threats(mine, occupied) & _playable(occupied):
        return min(max((43 - ply) >> 1, low), high)
    their_threats = _threats(mine ^ occupied, occupied)
    words, records, cancelled = _start_of(table), _start_of(book), _start_of(flag)
    floor, ceiling = low, high
    while floor < ceiling and not _read(cancelled, 0):
        target = min(max(1, floor + 1), ceiling)
        score = _search(mine, occupied, their_threats, ply, target, words, records, cancelled)
        if score >= target:
            floor = score
        else:
            ceiling = score
    return min(floor, high)
