"""What goes on in each channel of a release's server when its database is kept."""

from tests.process.room import control
from tests.process.standin.bodies import controls
from tests.process.standin.payloads import snowflake
from tests.process.waiting import until

DAY = 86_400


async def season(room):
    page = await room.answer(lambda: room.slash(room.ann, "settings"))
    page = await room.answer(lambda: room.click(room.ann, page, "Seasons"))
    await room.answer(lambda: room.click(room.ann, page, "Seasons", "monthly"))


async def past(room):
    await room.start()
    await room.play("1212121")


async def series(room):
    await room.start(best_of=3, clock=60)
    await room.play("1212121")
    await until(lambda: len(room.boards) == 2)
    await room.play("454545")
    await room.answer(lambda: room.click(room.ann, room.board.message, "Offer draw"))


async def takeback(room):
    await room.start(takebacks="unlimited")
    await room.play("445")
    await room.answer(lambda: room.click(room.ann, room.board.message, "Undo"))


async def computer(room):
    await room.answer(lambda: room.slash(room.members[2], "computer", level="easy"))
    await room.is_seeded()
    room.press("4")
    await until(lambda: len(room.board.moves) == 2)


async def tiles(room):
    """It ends with a move chosen on a panel, and not yet confirmed."""
    await room.open_table(double_handed=True)
    for _ in range(4):
        await room.confirm(await room.choose_a_cell())
    await room.choose_a_cell()


async def puzzles(room):
    """Today's is solved, and a fresh one only opened."""
    await solve(room, await with_controls(room.slash(room.members[2], "puzzle")))
    await with_controls(room.slash(room.members[2], "puzzle", difficulty="easy"))


async def opening(room):
    await room.start(opening="balanced")
    await room.play("1")


async def slow(room):
    await room.answer(lambda: room.slash(room.ann, "challenge", room.bob, clock=3 * DAY))
    room.click(room.bob, room.with_control("Accept"), "Accept")
    (thread,) = await threads_in_play(room, 1)
    await thread.play("445")


async def tournament(room):
    """Of the first round's two games, one is over and one is a move from its end."""
    organiser = room.ann
    room.seat([snowflake() for _ in range(4)])
    card = await with_controls(room.slash(organiser, "tournament", clock=60))
    for player in room.members:
        await room.answer(lambda player=player: room.click(player, card, "Join"))
    room.click(organiser, card, "Start")
    first, second = await threads_in_play(room, 2)
    await first.play("1212121")
    await second.play("121212")


async def challenge(room):
    room.seat([room.ann, snowflake()])  # A pair can have only one.
    await room.answer(lambda: room.slash(room.ann, "challenge", room.bob, first="challenger"))


async def threads_in_play(room, how_many):
    def found():
        playing = [thread for thread in room.threads if thread.board and thread.board.mover]
        return len(playing) == how_many and playing

    return await until(found, lambda: f"{how_many} games in {[t.board for t in room.threads]}")


async def with_controls(interaction):
    """The answer itself, after any word that the bot is warming up."""
    await until(lambda: controls(interaction.answer or {}), lambda: interaction.answer)
    return interaction.answer


async def solve(room, puzzle):
    """By trying every column that is not full."""
    for column in "1234567" * 10:
        button = control(puzzle, column)
        if button and button["custom_id"].split(":")[2].count(column) < 6:
            puzzle = await with_controls(room.click(room.members[2], puzzle, column))
    assert "Solved" in puzzle["content"], puzzle["content"]


LAST_SEASON = season, past
# Those with a short clock come last, so that it does not run out meanwhile.
TODAY = puzzles, takeback, computer, tiles, opening, slow, challenge, series, tournament
