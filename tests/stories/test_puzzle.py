"""/puzzle: the daily one and its streak, and fresh ones."""

import pytest

from bot.store import puzzles as stored
from rules.classic import Board
from rules.engine import analyse
from rules.engine.puzzles import Puzzle
from tests.stories.club import controls, labels, told
from tests.stories.engine_room import solver_broken, solver_not_loaded

DAY = 24 * 3600
# Red's 3 or 6 makes an open three, and then either end wins.
OPEN_THREE = Puzzle("4455", 2)


async def puzzle(club, member=None, **options):
    shown = (await (member or club.ann).slash(club.channel, "puzzle", **options)).response
    assert shown.ephemeral
    return shown


async def set_daily(club, chosen):
    await stored.keep_daily(club.bot.services.db, club.env.now().date(), chosen)


def position(shown):
    return controls(shown)[0].custom_id.split(":")[2]


def best_columns(shown):
    scores = analyse(Board.from_moves(position(shown)))
    return [column for column, score in scores.items() if score == max(scores.values())]


async def solve(club, shown, member=None):
    """Gives the number of moves that it took."""
    for moves in range(1, 8):
        await (member or club.ann).click(shown, label=str(best_columns(shown)[0]))
        if "Solved" in shown.content:
            return moves
    raise AssertionError(shown.content)


async def solve_todays(club):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)
    await solve(club, shown)
    return shown.content


async def test_the_daily_puzzle_is_the_same_for_everyone_and_new_each_day(club):
    anns = await puzzle(club)
    await club.restart()
    in_private = (await club.bob.user.slash("puzzle")).response

    assert position(anns) == position(in_private)
    assert len(best_columns(anns)) == 1
    assert anns.attachments[0].description
    assert club.channel.history() == []
    await club.restart(downtime=DAY)
    assert position(await puzzle(club)) != position(anns)


@pytest.mark.parametrize(
    ("difficulty", "lengths"), [("easy", [2]), ("medium", [3, 4]), ("hard", [5, 6])]
)
async def test_a_fresh_puzzle_takes_just_the_moves_it_promises(club, difficulty, lengths):
    shown = await puzzle(club, difficulty=difficulty)
    task, first = shown.content, position(shown)
    assert len(best_columns(shown)) == 1

    moves = await solve(club, shown)

    assert moves in lengths
    assert f"win in {moves} moves" in task
    assert "streak" not in shown.content
    await club.ann.click(shown, label=f"New {difficulty}")
    assert position(shown) != first


@pytest.mark.parametrize("column", [3, 6])
async def test_any_equally_fast_win_counts(club, column):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)

    await club.ann.click(shown, label=str(column))

    assert f"Column {column} is right" in shown.content
    assert await solve(club, shown) == 1


async def test_a_wrong_column_is_explained_and_the_puzzle_stays(club):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)
    scores = analyse(Board.from_moves(OPEN_THREE.moves))

    for column in (1, 2, 4, 5, 7):
        await club.ann.click(shown, label=str(column))
        why = "wins too slowly" if scores[column] > 0 else "loses" if scores[column] else "only"
        assert f"Column {column} {why}" in shown.content
        assert position(shown) == OPEN_THREE.moves


async def test_a_full_column_is_refused(club):
    await set_daily(club, Puzzle("1111114455", 2))
    shown = await puzzle(club)

    assert "full" in told(await club.ann.click(shown, label="1"))
    assert position(shown) == "1111114455"


async def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(club):
    assert "1 day (best 1)" in await solve_todays(club)
    assert "1 day (best 1)" in await solve_todays(club)
    await club.restart(downtime=DAY)
    assert "2 days (best 2)" in await solve_todays(club)

    await club.restart(downtime=2 * DAY)

    stats = await club.ann.slash(club.channel, "stats")
    assert "streak: 0 (best 2)" in stats.response.content
    assert "1 day (best 2)" in await solve_todays(club)


async def test_a_puzzle_finished_after_midnight_counts_for_its_own_day(club):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)
    await club.ann.click(shown, label="3")

    await club.restart(downtime=DAY)
    await solve(club, shown)

    assert "2 days (best 2)" in await solve_todays(club)


async def test_a_press_that_must_load_the_solver_says_to_wait(club):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)

    with solver_not_loaded():
        pressed = await club.ann.click(shown, label="3")

    assert "Please wait" in told(pressed)
    assert "Column 3 is right" in shown.content


async def test_a_failing_solver_leaves_the_puzzle_to_try_again(club):
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)

    with solver_broken(club):
        pressed = await club.ann.click(shown, label="3")

    assert "Nothing is lost" in told(pressed)
    assert await solve(club, shown) == 2


async def test_without_attach_files_the_puzzle_is_emoji(club):
    club.channel = club.channel_without("attach_files")
    await set_daily(club, OPEN_THREE)
    shown = await puzzle(club)

    assert "🔴🔴" in shown.content
    await solve(club, shown)
    assert shown.attachments == []
    assert labels(shown) == ["New easy", "New medium", "New hard"]
