"""The real process on a network where nothing goes wrong."""

import io
import signal

from PIL import Image

from tests.process import stored
from tests.process.waiting import until


def picture_of(room):
    (upload,) = room.discord.messages.uploads[room.board.message["id"]]
    picture = Image.open(io.BytesIO(upload.data))
    picture.load()
    return picture


async def test_two_members_play_to_the_leaderboard_by_buttons_and_reactions(host, discord, room):
    bot = await host.connect()
    assert discord.gateway.identified == [[0, 1]]

    await room.start()
    empty = picture_of(room)
    await room.play("121", by="press")
    pressed = picture_of(room)
    await room.play("21", by="react")
    reacted = picture_of(room)
    assert {picture.format for picture in (empty, pressed, reacted)} == {"PNG"}
    assert len({picture.tobytes() for picture in (empty, pressed, reacted)}) == 3
    assert room.board.message["attachments"][0]["description"]
    await until(lambda: len(discord.calls_to("unreact")) == 2)

    await room.play("21", by="press")
    assert picture_of(room).format == "GIF"
    assert len(room.boards) == 1
    ranking = await room.answer(lambda: room.slash(room.bob, "leaderboard"))
    assert "1W 0L 0D" in ranking["content"]
    assert f"Match {room.board.match_id} started in channel {room.id}." in bot.output
    assert f"Match {room.board.match_id} ended" in bot.output


async def test_commands_are_synced_only_when_discord_has_different_ones(host, discord):
    async def syncs_at_start():
        before = len(discord.calls_to("put_commands"))
        await (await host.connect()).kill()
        return len(discord.calls_to("put_commands")) - before

    assert await syncs_at_start() == 1
    assert {"challenge", "tiles", "privacy"} < {command["name"] for command in discord.commands}
    assert await syncs_at_start() == 0
    challenge = next(command for command in discord.commands if command["name"] == "challenge")
    challenge["options"][1]["choices"].pop()
    assert await syncs_at_start() == 1


async def test_a_backup_taken_during_play_is_restored_and_played_on(host, room, tmp_path):
    bot = await host.connect()
    await room.start()
    await room.play("445")

    backup = await host.launch("backup", tmp_path / "copy.db")
    assert await backup.exit_code() == 0
    await room.play("5")
    bot.signal(signal.SIGTERM)
    await bot.exit_code()
    for file in tmp_path.glob("bot.db-*"):
        file.unlink()
    (tmp_path / "copy.db").replace(host.database)

    await host.connect()
    await room.shows("445")
    await room.play("1")
    assert stored.record_in(host.database, room).match.game.moves == "4451"
