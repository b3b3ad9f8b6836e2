"""What an earlier release stored opens, and its games go on from the messages that it posted."""

import json
import re
import shutil

import pytest

from bot.store import codec, schema
from tests.process import stored
from tests.process.releases.keep import FOLDER, pages_of
from tests.process.room import Room, control
from tests.process.waiting import until

RELEASES = sorted(FOLDER.glob("*.db"))


def restore(host, release):
    shown = json.loads(release.with_suffix(".json").read_text("utf-8"))
    shutil.copyfile(release, host.database)
    discord, rooms = host.discord, {}
    discord.guilds[shown["server"]] = [kept["id"] for kept in shown["rooms"].values()]
    for scene, kept in shown["rooms"].items():
        discord.messages.by_channel[kept["id"]] = {m["id"]: m for m in kept["messages"]}
        rooms[scene] = Room(discord, kept["id"])
        rooms[scene].seat(shown["members"])
    return rooms, shown["pages"]


def figures(pages):
    """Ratings and records, since the words round them may change."""
    return set(re.findall(r"\d+W \d+L \d+D|\b1\d{3}\b", "\n".join(pages)))


def test_the_present_schema_and_format_have_a_database():
    assert FOLDER / f"schema-{len(schema.migrations())}-format-{codec.FORMAT}.db" in RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
async def test_a_releases_games_go_on_with_their_old_controls(host, release):
    rooms, pages = restore(host, release)
    old = {scene: room.board.message for scene, room in rooms.items()}
    (old_panel,) = (message for message in rooms["tiles"].messages if control(message, "Confirm"))

    bot = await host.run()

    assert "Live games in all: 4." in bot.output
    room = rooms["past"]
    assert "2W 0L 0D" in figures(pages) <= figures(await pages_of(room))
    replay = await room.answer(lambda: room.slash(room.bob, "replay", game=1))
    assert "Moves: 1212121" in replay["content"]

    room = rooms["series"]
    assert control(room.board.message, "Accept draw")
    room.click(room.bob, old["series"], "4")
    await until(lambda: len(room.boards) == 3)
    assert stored.record_in(host.database, room).match.series.results == (0, 1)

    room = rooms["takeback"]
    room.click(room.bob, old["takeback"], "Allow")
    await room.shows("44")
    await room.play("3", by="react")

    room = rooms["computer"]
    room.click(room.mover, old["computer"], "1")
    await until(lambda: len(room.board.moves) == 4)

    room = rooms["tiles"]
    await room.confirm(old_panel)
    await room.confirm(await room.choose_a_cell())
    assert stored.record_in(host.database, room).match.game.turns == 6
