"""Tables drawn as text, games set up on them, and their legal moves."""

from dataclasses import replace
from itertools import product

from rules.tiles import Game, Move, Tile
from rules.tiles.pieces import Colour, Icon
from rules.tiles.table import Table
from rules.tiles.view import placements, remove_targets, rotate_targets

BLANKS = ["...."] * 20
# Cards for seats that a story is not about.
SPARE = ["purple square"] * 10
VARIANTS = [
    {"younger": younger, "open_missions": shown, "double_handed": double}
    for younger, shown, double in product((False, True), repeat=3)
    if not (younger and shown)
]


def variant_name(variant):
    return "+".join(name for name, is_on in variant.items() if is_on) or "plain"


def drawn(picture):
    """A table from its dots. The top left cell is 0,0, and `__` is half of an empty cell."""
    lines = [line.split() for line in picture.strip().splitlines() if line.strip()]
    stacks = {}
    for y, (upper, lower) in enumerate(zip(lines[::2], lines[1::2], strict=True)):
        for x, (top, bottom) in enumerate(zip(upper, lower, strict=True)):
            if top != "__":
                stacks[x, y] = (Tile.parse(top + bottom[::-1]),)
    return Table(stacks)


def game_on(picture, tiles, missions=(), players=2, **variant):
    """Seat 0 to move on that table, with these tiles and missions on top of spare ones."""
    game = Game.start(players, ["....", *tiles.split(), *BLANKS], [*missions, *SPARE], **variant)
    return replace(game, table=drawn(picture))


def play(game, *moves):
    for move in moves:
        game = game.play(Move.parse(move))
    return game


def names(pieces):
    return [str(piece) for piece in pieces]


def every_use(view, move):
    """A placement with its power-up unused, and used in each legal way."""
    icon = view.hand[move.pick - 1].icon
    return [
        move,
        *(replace(move, wild=colour) for colour in Colour if icon is Icon.WILD),
        *(replace(move, rotate=(at, n)) for at in rotate_targets(view, move) for n in (1, 2, 3)),
        *(replace(move, remove=at) for at in remove_targets(view, move)),
    ]


def every_move(view):
    return [
        move
        for pick in range(1, len(view.hand) + 1)
        for cell in placements(view, pick)
        for turn in range(4)
        for move in every_use(view, Move(cell, turn, pick))
    ]


def random_move(view, rng):
    pick = rng.randint(1, len(view.hand))
    return rng.choice(
        every_use(view, Move(rng.choice(placements(view, pick)), rng.randrange(4), pick))
    )
