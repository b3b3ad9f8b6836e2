"""Keeps a database of this release, with what Discord showed beside it.

Run it from the checkout, as `python -m tests.process.releases.keep schema-1-format-1`.
"""

import asyncio
import json
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.process.host import open_host
from tests.process.room import Room
from tests.process.standin import payloads
from tests.process.waiting import until

FOLDER = Path(__file__).parent
ROOMS = ("past", "series", "takeback", "computer", "tiles")


async def pages_of(room):
    """What the records say, none of which depends on today's date."""
    asks = (lambda name=name: room.slash(room.ann, name) for name in ("leaderboard", "stats"))
    return [(await room.answer(ask))["content"] for ask in asks]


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
    room.press("4")
    await until(lambda: len(room.board.moves) == 2)


async def tiles(room):
    """It ends with a move chosen on a panel, and not yet confirmed."""
    await room.open_table(double_handed=True)
    for _ in range(4):
        await room.confirm(await room.choose_a_cell())
    await room.choose_a_cell()


async def keep(name):
    payloads.milliseconds = count(1 << 37)  # Older than any id that a test makes.
    with tempfile.TemporaryDirectory() as folder:
        async with open_host(Path(folder)) as host:
            discord = host.discord
            rooms = [Room(discord, channel, members=3) for channel in discord.add_guild(len(ROOMS))]
            await host.run()
            for room, scene in zip(rooms, (past, series, takeback, computer, tiles), strict=True):
                room.seat(rooms[0].members)
                await scene(room)
            pages = await pages_of(rooms[0])
            backup = await host.launch("backup", FOLDER / f"{name}.db")
            assert await backup.exit_code() == 0, backup.output
    shown = {
        "server": rooms[0].guild_id,
        "members": rooms[0].members,
        "pages": pages,
        "rooms": {
            scene: {"id": room.id, "messages": list(room.messages)}
            for scene, room in zip(ROOMS, rooms, strict=True)
        },
    }
    return json.dumps(shown, indent=1, ensure_ascii=False)


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    (FOLDER / f"{name}.json").write_text(asyncio.run(keep(name)) + "\n", "utf-8")
