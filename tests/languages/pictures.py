"""Each picture of both games that has words in it."""

from dataclasses import replace
from unittest.mock import patch

from render.classic.animation import replay_picture
from render.classic.board import board_picture
from render.classic.coach import better_move_picture, hint_picture
from render.classic.guide import classic_rules_picture
from render.classic.review_chart import review_chart
from render.classic.view import BoardView, Verdict
from render.common import line, noto
from render.standings.rating_chart import rating_chart
from render.tiles.guide import tile_rules_pictures
from render.tiles.panel import missions_picture, panel_picture
from render.tiles.replay import tiles_replay_picture
from render.tiles.table import table_picture
from render.tiles.text import cell_words, table_text, tile_words
from render.tiles.words import mission_name
from rules.match.state import Ending
from rules.tiles import Move, Tile
from rules.tiles.pieces import MISSION_KINDS
from rules.tiles.table import sides
from tests.render.drawn_words import watching_what_is_drawn
from tests.render.tiles.games import EXTREMES, dealt_on
from tests.rules.tiles.tables import game_on, play

NAMES = ("Ада", "Бен", "Вера", "Лев")


def classic(say):
    view = BoardView("4453", NAMES[:2], score=("1", "½"))
    views = [BoardView(""), view, BoardView("4455667", you=0), replace(view, no_result=True)]
    views += [replace(view, over=True, ending=how) for how in (None, Ending.DRAW_AGREED)]
    views += [replace(view, winner=0, ending=how) for how in (Ending.RESIGNED, Ending.TIMED_OUT)]
    yield from (board_picture(say, view) for view in views)
    yield replay_picture(say, BoardView("4"))
    verdicts = {1: Verdict(1, 21, True), 2: Verdict(-1, 20, False), 3: Verdict(0, 0, False)}
    yield hint_picture(say, view, verdicts)
    yield better_move_picture(say, view, 1, 2)
    yield review_chart(say, view, [1, 1, 0, -2, -2], [2, 3], (100, None))
    yield review_chart(say, BoardView(""), [1], [], (None, None))
    yield classic_rules_picture(say)
    yield rating_chart(say, "", [1500, 1580, 1440])


def tiles(say):
    start = "RR\nGY"
    moves = [("RRPY", "1,0"), ("RYG@", "1,0 rotate=0,0:1"), ("RYG-", "1,0 remove=0,0")]
    moves += [("RPG*", "1,0 wild=red"), ("RYG+", "0,0")]
    games = []
    for tile, move in moves:
        game = game_on(start, tile, ["red row", "green L"])
        games += [game, play(game, move)]
        yield panel_picture(say, game.view(0), move=Move.parse(move))
    stacked = games[-1].table
    covering = game_on("RR GY\nGY PR", "RRP+", ["red row"])
    yield panel_picture(say, covering.view(0), move=Move((1, 0)))
    both = game_on(start, "RYGP GGRY", double_handed=True, open_missions=True)
    younger, left = game_on(start, "RYGP", younger=True), games[0].drop_out(0)
    games += [both, younger, left, dealt_on(EXTREMES["wide"]), dealt_on(EXTREMES["tall"])]
    games += [replace(game_on(start, "", players=count), to_move=None) for count in (2, 4)]
    yield from (table_picture(say, game.view(None), NAMES[: game.players]) for game in games)
    yield table_picture(say, games[0].view(None), ("Ада", ""))
    views = [game.view(None) for game in (games[0], games[1], games[1])]
    yield tiles_replay_picture(say, views, NAMES[:2], no_result=True)
    yield from (panel_picture(say, game.view(0)) for game in (both, younger, left))
    for pair in zip(MISSION_KINDS[::2], MISSION_KINDS[1::2], strict=True):
        yield missions_picture(say, game_on(start, "", list(map(str, pair))).view(0))
    yield from tile_rules_pictures(say)
    yield from (tile_words(say, Tile(f"{dot}RRR")) for dot in "RYGP.*@+-")
    yield from (cell_words(say, stacked, cell) for cell in [(0, 0), *sides((0, 0))])
    yield table_text(say, stacked, limit=3500, letters=True)
    yield from (table_text(say, dealt_on(EXTREMES["wide"]).table, limit=n) for n in (300, 3500))
    yield from (mission_name(say, mission) for mission in MISSION_KINDS)


def everything(say):
    return [*classic(say), *tiles(say)]


def picture_faults(say):
    """Words that are cut short or, where Noto is installed, that no font has."""
    with watching_what_is_drawn() as drawn, patch.object(line, "_runs", wraps=line._runs) as runs:
        everything(say)
    asked = {call.args[0] for call in runs.call_args_list}
    found = [f"cut short: {text}" for text in dict.fromkeys(drawn) if text.endswith("…")]
    if noto.advice() is None:
        found += [f"no font has all of: {text}" for text in asked if not line.can_draw(text)]
    return found
