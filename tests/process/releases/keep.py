"""Keeps a database of this release, with what Discord showed beside it.

Run it from the checkout, as `python -m tests.process.releases.keep schema-N-format-M`.
"""

import asyncio
import json
import signal
import sys
import tempfile
import time
from dataclasses import asdict
from itertools import count
from pathlib import Path

from tests.process import stored
from tests.process.host import open_host
from tests.process.releases.scenes import DAY, LAST_SEASON, TODAY
from tests.process.room import Room
from tests.process.standin import payloads

FOLDER = Path(__file__).parent


async def pages_of(room):
    """What the records say, none of which depends on today's date."""
    asks = (lambda name=name: room.slash(room.ann, name) for name in ("leaderboard", "stats"))
    return [(await room.answer(ask))["content"] for ask in asks]


async def keep(name):
    payloads.milliseconds = count(1 << 37)  # Older than any id that a test makes.
    with tempfile.TemporaryDirectory() as folder:
        async with open_host(Path(folder)) as host:
            discord, scenes = host.discord, (*LAST_SEASON, *TODAY)
            members = [payloads.snowflake() for _ in range(3)]
            discord.interactions.managers.add(members[0])
            channels = zip(scenes, discord.add_guild(len(scenes)), strict=True)
            rooms = {scene.__name__: Room(discord, channel) for scene, channel in channels}
            for days_ago, its_scenes in ((32, LAST_SEASON), (0, TODAY)):
                host.set_clock(time.time() - days_ago * DAY)
                bot = await host.run()
                for scene in its_scenes:
                    rooms[scene.__name__].seat(members)
                    await scene(rooms[scene.__name__])
                pages = await pages_of(rooms["past"])
                bot.signal(signal.SIGTERM)
                assert await bot.exit_code() == 0, bot.output
            backup = await host.launch("backup", FOLDER / f"{name}.db")
            assert await backup.exit_code() == 0, backup.output
            live = len(stored.records(host.database, "live"))
    shown = {
        "server": rooms["past"].guild_id,
        "members": members,
        "kept_at": time.time(),
        "live": live,
        "pages": pages,
        "rooms": {
            scene: {"id": room.id, "members": room.members, "messages": list(room.messages)}
            for scene, room in rooms.items()
        },
        "threads": [
            {"thread": asdict(thread), "messages": list(Room(discord, thread.id).messages)}
            for thread in discord.channels.threads.values()
        ],
    }
    return json.dumps(shown, indent=1, ensure_ascii=False, default=sorted)


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    (FOLDER / f"{name}.json").write_text(asyncio.run(keep(name)) + "\n", "utf-8")
