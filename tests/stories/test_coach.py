"""Hint and /review."""

import pytest

from bot.sessions.workers import Priority
from tests.stories.club import FIRST_WINS, controls, labels, told
from tests.stories.engine_room import (
    beat_the_computer,
    discs,
    engine_held,
    pool_filled,
    solver_broken,
    solver_not_loaded,
)
from tests.stories.tile_seat import live_match


async def against(club, level="beginner", channel=None):
    await club.ann.slash(channel or club.channel, "computer", level=level)


async def review(club, member=None, **options):
    return await (member or club.ann).slash(club.channel, "review", **options)


async def test_a_hint_is_a_private_picture_with_the_value_of_each_column(club):
    await against(club)
    board = club.board().content

    hint = await club.press(club.ann, "Hint")

    values = "1: loss in 20 · 2: loss in 21 · 3: draw · 4: win in 21 · 5: draw · 6: loss in 21"
    assert "Best: column 4" in told(hint)
    assert values in told(hint)
    assert (await hint.response.attachments[0].read()).startswith(b"\x89PNG")
    assert club.board().content == board
    assert "not playing" in told(await club.press(club.bob, "Hint"))


async def test_people_playing_each_other_have_no_hint(club):
    await club.start(rated=False)

    assert "Hint" not in labels(club.board())


async def test_a_hinted_win_is_marked_even_after_an_undo_and_a_restart(club):
    await against(club, "beginner")
    await beat_the_computer(club, club.ann)
    await against(club, "easy")
    await club.press(club.ann, 4)
    await club.press(club.ann, "Hint")
    await club.press(club.ann, "Undo")
    await club.restart()

    await beat_the_computer(club, club.ann)

    assert "Won with a hint" in club.board().content
    history, stats = [await club.ann.slash(club.channel, name) for name in ("history", "stats")]
    assert history.response.content.count("with a hint") == 1
    assert "**easy** (with a hint; beginner without)" in stats.response.content


async def test_a_hint_overtaken_by_a_move_is_not_shown_and_marks_nothing(club):
    await against(club)

    async with engine_held(club):
        hint = await club.press(club.ann, "Hint")
        await club.press(club.ann, 4)

    assert "Best" not in told(hint)
    assert not live_match(club).match.hinted


async def test_a_hint_that_fails_or_finds_the_pool_full_says_so_and_marks_nothing(club):
    await against(club)

    with solver_broken(club):
        assert "Nothing is lost" in told(await club.press(club.ann, "Hint"))
    async with pool_filled(club):
        assert "Wait a moment" in told(await club.press(club.ann, "Hint"))

    assert not live_match(club).match.hinted


async def test_a_review_has_a_chart_the_turning_points_and_accuracy(club):
    await club.game(FIRST_WINS)

    shown = await club.press(club.cat, "Review")

    assert "Move 1: 🔴 ann played 1, turning a win into a loss. Better: **4**." in told(shown)
    assert "Move 6: 🟨 bob played 2, turning a win into a loss. Better: **1**." in told(shown)
    assert "Accuracy: 🔴 ann **75%** · 🟨 bob **63%**" in told(shown)
    assert len({a.filename for a in shown.response.attachments if a.description}) == 2
    assert told(await review(club)) == told(shown)


async def test_a_review_credits_each_move_to_its_player_when_yellow_starts(club):
    await club.start(first="opponent")
    await club.play(FIRST_WINS, club.bob, club.ann)

    text = told(await review(club))

    assert "Move 1: 🟨 bob played 1" in text
    assert "Accuracy: 🔴 ann **63%** · 🟨 bob **75%**" in text


async def test_stepping_through_shows_each_turning_point_on_its_board(club):
    await club.game(FIRST_WINS)
    shown = (await review(club)).response

    await club.ann.click(shown, label="Step through")
    first = await shown.attachments[0].read()
    assert "Move 1:" in shown.content and "Move 6:" not in shown.content
    await club.restart()
    await club.ann.click(shown, label="Next")

    assert "Move 6:" in shown.content and "Move 1:" not in shown.content
    assert await shown.attachments[0].read() != first
    assert [c.disabled for c in controls(shown)] == [False, True]


async def test_a_game_without_a_slip_is_called_flawless(club):
    await club.game("44")
    await club.bob.slash(club.channel, "resign")

    assert "No move changed the result" in told(await review(club))


async def test_a_game_in_play_is_never_reviewed(club):
    await club.game("4453")

    assert "Review" not in labels(club.board())
    assert "no finished game" in told(await review(club))
    for member in (club.ann, club.cat):
        assert "still in play" in told(await review(club, member, game=1))


async def test_another_servers_game_is_not_reviewed(club):
    await club.game()
    other = club.env.create_guild()
    channel, ann = other.create_text_channel("play"), other.add_member(club.ann.user)

    assert "no game 1" in told(await ann.slash(channel, "review", game=1))
    assert "no finished game" in told(await ann.slash(channel, "review"))


async def test_a_queue_full_of_reviews_does_not_hold_up_a_game(club):
    await club.game()
    await against(club)

    async with pool_filled(club, Priority.STUDY):
        assert "Wait a moment" in told(await review(club))
        await club.press(club.ann, 4)
        assert len(discs(club)) == 2
        assert "Best: column" in told(await club.press(club.ann, "Hint"))

    assert "Review of game #1" in told(await review(club))


@pytest.mark.parametrize(("command", "title"), [("review", "Review of"), ("puzzle", "Daily")])
async def test_the_first_use_says_to_wait_and_then_becomes_the_answer(club, command, title):
    await club.game()

    with solver_not_loaded():
        async with engine_held(club):
            asked = await club.ann.slash(club.channel, command)
            assert "Please wait" in told(asked)

    assert title in told(asked)


async def test_without_attach_files_hints_and_reviews_come_as_text(club):
    club.channel = club.channel_without("attach_files")
    await club.game()
    await against(club)

    shown, hint = await review(club), await club.press(club.ann, "Hint")

    assert told(shown).partition("Before move 6:")[2].count("🔴") == 3
    assert "4: win in 21" in told(hint)
    assert shown.response.attachments == hint.response.attachments == []


async def test_in_a_rated_game_only_games_from_before_it_are_reviewed(club):
    other = club.guild.create_text_channel("other")
    await club.start(best_of=3, first="challenger")
    await club.play("1212121")
    await club.wait(5)
    await club.game("44551", club.ann, club.cat, other, rated=False)
    await club.ann.slash(other, "resign")

    assert "rated game" in told(await club.ann.slash(other, "review"))
    assert "Review of game #1" in told(await club.ann.slash(other, "review", game=1))
