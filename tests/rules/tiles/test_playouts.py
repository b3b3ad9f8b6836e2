"""Seeded random games of every variant and size, checked after each turn."""

import random
from collections import Counter
from itertools import chain

import pytest

from rules.tiles import Game, Move
from rules.tiles.pieces import MISSIONS, shuffled_decks
from rules.tiles.view import preview
from tests.rules.tiles.tables import VARIANTS, names, random_move, variant_name

# Written out apart from the rules' own list, so that each checks the other.
FIGURES = {
    "row": ["00 10 20 30", "00 01 02 03", "00 11 22 33", "30 21 12 03"],
    "square": ["00 10 01 11"],
    "L": [
        *("00 10 20 01", "00 10 20 21", "00 01 11 21", "20 01 11 21"),
        *("00 10 01 02", "00 10 11 12", "00 01 02 12", "10 11 02 12"),
    ],
}
OFFSETS = [
    (shape, [(int(x), int(y)) for x, y in figure.split()])
    for shape, figures in FIGURES.items()
    for figure in figures
]
COLOUR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "P": "purple"}


def every_pattern(table):
    colours = {
        (2 * x + dx, 2 * y + dy): COLOUR_NAMES[dot]
        for (x, y), stack in table.stacks.items()
        for dot, (dx, dy) in zip(stack[-1].dots, [(0, 0), (1, 0), (1, 1), (0, 1)], strict=True)
        if dot in COLOUR_NAMES
    }
    return {
        (f"{colour} {shape}", tuple((x + dx - first, y + dy) for dx, dy in offsets))
        for (x, y), colour in colours.items()
        for shape, offsets in OFFSETS
        for first in [offsets[0][0]]
        if all(colours.get((x + dx - first, y + dy)) == colour for dx, dy in offsets)
    }


def face(tile):
    return min(tile.turned(quarters).dots for quarters in range(4))


def all_faces(game):
    return Counter(map(face, chain(game.deck, *game.table.stacks.values())))


def check_tiles(before, move, after):
    drawn = before.deck[move.pick - 1]
    expected = all_faces(before)
    expected[face(drawn)] -= 1
    expected[face(drawn.spent(move.wild))] += 1
    assert all_faces(after) == expected
    assert expected.total() == 55


def check_scoring(before, after):
    new = every_pattern(after.table) - every_pattern(before.table)
    scored = [(str(done.mission), done.dots) for done in after.history[-1].completed]
    assert set(scored) <= new
    if before.younger:
        assert len(scored) == min(1, len(new))
    else:
        due = Counter(names(before.held[before.to_move])) & Counter(name for name, _ in new)
        assert Counter(name for name, _ in scored) == due
    assert sum(after.scores) - sum(before.scores) == len(scored)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_random_games_lose_nothing_score_rightly_end_and_replay(variant, players):
    for seed in range(2):
        rng = random.Random(f"{variant} {players} {seed}")
        tiles, missions = shuffled_decks(rng)
        game, log = Game.start(players, tiles, missions, **variant), []
        while not game.is_over:
            if seed == 0 and rng.random() < 0.05:
                seat = rng.choice([seat for seat in range(players) if seat not in game.dropped])
                game = game.drop_out(seat)
                log.append(seat)
            else:
                view = game.view(game.to_move)
                move = random_move(view, rng)
                before, game = game, game.play(move)
                log.append(str(move))
                check_tiles(before, move, game)
                check_scoring(before, game)
                assert preview(view, move) == (game.table, game.view(None).last)
            if not game.younger:
                assert Counter(chain(game.pile, *game.held, *game.completed)) == Counter(MISSIONS)
            assert game.turns <= 58  # 54 tiles, and four that a minus sends back.
        assert game.winners

        replayed = Game.start(players, names(tiles), names(missions), **variant)
        for entry in log:
            is_seat = isinstance(entry, int)
            replayed = replayed.drop_out(entry) if is_seat else replayed.play(Move.parse(entry))
        assert replayed == game
        assert hash(replayed) == hash(game)
