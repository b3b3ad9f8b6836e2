import pytest

from render.common.language import ENGLISH
from render.tiles import replay
from render.tiles.replay import tiles_replay_picture
from tests.render.looking import frames, same
from tests.render.tiles.games import NAMES, playout
from tests.render.tiles.reading import TableSeen, faces_of

VIEWS = [game.view(None) for game in playout(seed=2, players=4)]


def test_a_replay_opens_on_the_ending_then_shows_each_turn_from_one_camera():
    views = VIEWS[:12]
    cells = {cell for view in views for cell in view.table.stacks}

    seen = [
        TableSeen(frame, cells).faces()
        for frame in frames(tiles_replay_picture(ENGLISH, views, NAMES))
    ]

    assert seen == [faces_of(view.table) for view in (views[-1], *views[:-1])]


def test_a_game_that_used_the_whole_deck_keeps_every_turn_within_the_limit():
    shown = tiles_replay_picture(ENGLISH, VIEWS, NAMES)

    assert sum(1 for _ in frames(shown)) == len(VIEWS) > 54
    assert len(shown.data) <= 1024 * 1024


def test_a_replay_over_the_limit_skips_turns_but_not_the_ending(monkeypatch):
    whole = tiles_replay_picture(ENGLISH, VIEWS[:9], NAMES)
    monkeypatch.setattr(replay, "SIZE_LIMIT", len(whole.data) - 1)

    thinned = tiles_replay_picture(ENGLISH, VIEWS[:9], NAMES)

    assert len(thinned.data) < len(whole.data)
    assert same(next(frames(thinned)), next(frames(whole)))


def test_a_game_stopped_before_any_move_is_one_frame():
    shown = tiles_replay_picture(ENGLISH, VIEWS[:1], NAMES, no_result=True)

    assert len(list(frames(shown))) == 1
    assert "No result" in shown.alt


def test_no_views_is_a_clear_error():
    with pytest.raises(ValueError, match="at least one view"):
        tiles_replay_picture(ENGLISH, [], NAMES)
