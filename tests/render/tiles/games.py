"""Seeded games and extreme tables to draw."""

import random
from dataclasses import replace

from rules.tiles import Game
from rules.tiles.pieces import DECK, shuffled_decks
from rules.tiles.table import Table
from tests.rules.tiles.tables import random_move

NAMES = ("Ada", "Benjamin", "Chloé", "Dmitri")

EXTREMES = {
    "wide": [(x, 0) for x in range(55)],
    "tall": [(0, y) for y in range(55)],
    "stairs": [((n + 1) // 2, n // 2) for n in range(55)],
    "corner": [(x, 0) for x in range(43)] + [(0, y) for y in range(1, 13)],
    "cross": [(x, 0) for x in range(-14, 14)] + [(0, y) for y in range(-14, 14) if y],
    "islands": [(x, 0) for x in range(-30, 29) if x not in (-20, -5, 6, 17)],
    "block": [(x, y) for x in range(11) for y in range(5)],
}


def playout(seed, players=2, **variants):
    """Every state of a game of random moves."""
    rng = random.Random(seed)
    games = [Game.start(players, *shuffled_decks(rng), **variants)]
    while not games[-1].is_over:
        view = games[-1].view(games[-1].to_move)
        games.append(games[-1].play(random_move(view, rng)))
    return games


def table_on(cells):
    faces = random.Random(2).sample(DECK, len(cells))
    return Table({cell: (face.spent(),) for cell, face in zip(cells, faces, strict=True)})


def dealt_on(cells, players=2, **variants):
    """A game whose table has a tile on each of those cells."""
    game = Game.start(players, *shuffled_decks(random.Random(1)), **variants)
    return replace(game, table=table_on(cells))


def other_secrets(game, seat):
    """The same game as far as that seat can tell, with everything else changed."""
    seen = game.view(seat)
    known = len(seen.hand)
    held = tuple(game.pile[:2] if cards is None else cards for cards in seen.held)
    deck = game.deck[:known] + game.deck[known:][::-1]
    return replace(game, deck=deck, pile=game.pile[::-1], held=held)
