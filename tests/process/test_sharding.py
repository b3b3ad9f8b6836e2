"""Several shards in one process, and several processes on one database."""

import asyncio
import time

import pytest

from tests.process import stored
from tests.process.room import Room
from tests.process.waiting import until


@pytest.fixture
def two_shards(discord):
    """A room on each."""
    return [Room(discord, *discord.add_guild(shard=(shard, 2))) for shard in (0, 1)]


def run_shard(host, shard):
    return host.run("--shards", str(shard), "--shard-count", "2", name=f"shard{shard}")


async def test_one_process_runs_as_many_shards_as_discord_recommends(host, discord, two_shards):
    discord.shards = 2
    bot = await host.run()
    await two_shards[0].start()  # The first serves its players while the second connects.
    await bot.says("Shard 1 is ready")
    await two_shards[1].start()

    for room in two_shards:
        await room.play("12", by="press")
        await room.play("12", by="react")
    assert discord.gateway.identified == [[0, 2], [1, 2]]


async def test_two_processes_on_one_database_each_drive_only_their_own_matches(
    host, discord, two_shards
):
    async def play(room):
        await room.start(clock=60)
        await room.play("1212", by="react")

    first, second = await asyncio.gather(run_shard(host, 0), run_shard(host, 1))
    await asyncio.gather(*map(play, two_shards))
    rival = await host.launch("run", "--shards", "1", "--shard-count", "2", name="rival")
    assert await rival.exit_code() == 1
    (line,) = rival.output.splitlines()
    assert "already running shard 1" in line

    # A clock is redrawn by whichever process resumes it, so a wrong one would give itself away.
    await asyncio.gather(first.kill(), second.kill())
    others = stored.record_in(host.database, two_shards[0])
    for shard in (1, 0):
        room, started_at = two_shards[shard], time.time()
        bot = await run_shard(host, shard)
        await until(lambda: room.board.deadline >= int(started_at) + 60)  # noqa: B023
        assert "Live games in all: 1." in bot.output
        if shard == 1:
            assert vars(stored.record_in(host.database, two_shards[0])) == vars(others)
    await asyncio.gather(*(room.play("121", by="react") for room in two_shards))

    for shard, room in enumerate(two_shards):
        assert {call.caller for call in room.calls()} == {f"shard{shard}"}
        assert stored.record_in(host.database, room).match.outcome.winner == 0
    assert "rival" not in {call.caller for call in discord.calls}
    assert [call.caller for call in discord.calls_to("put_commands")] == ["shard0"]


async def test_a_server_that_is_slow_to_arrive_keeps_its_game_and_its_time(host, discord, room):
    bot = await host.connect()
    await room.start(clock=60)
    await room.play("44")
    await bot.kill()

    discord.gateway.slow_guilds.add(room.guild_id)
    await host.run()
    with stored.connect(host.database) as db:
        assert [left_at for (left_at,) in db.execute("SELECT left_at FROM guilds")] == [None]
    arrived_at = time.time()
    discord.gateway.announce(room.guild_id)

    await until(lambda: stored.deadline_in(host.database, room) >= arrived_at + 60)
    await room.play("5")
