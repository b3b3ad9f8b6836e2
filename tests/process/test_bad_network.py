"""Rate limits, server errors and lost connections."""

import time

import aiohttp
from aiohttp.test_utils import unused_port

from tests.process import stored
from tests.process.room import Board
from tests.process.standin.faults import RateLimit, cloudflare_limit, failure, hang_up, never_answer
from tests.process.waiting import until


async def assert_played(host, room, moves):
    """Each move is stored once, the one board never went back, and it ends with its picture."""
    await room.shows(moves)
    assert stored.record_in(host.database, room).match.game.moves == moves
    (board,) = room.boards
    shown = [
        Board(m).moves for m in host.discord.messages.versions if m["id"] == board.message["id"]
    ]
    assert shown == sorted(shown, key=len)
    assert all(map(moves.startswith, shown))
    assert board.message["attachments"]


async def test_a_limit_on_one_route_is_waited_out_as_told(host, discord, room):
    await host.connect()
    await room.start()

    for column in "1212":
        limit, mark = RateLimit(0.1), len(discord.calls)
        discord.faults["edit"].append(limit)
        await room.play(column, by="react")
        refused, retried = (call for call in room.calls(mark) if call.route == "edit")
        assert (refused.status, retried.status) == (429, 200)
        assert retried.at >= limit.ends

    discord.faults["callback"].append(RateLimit(0.1))
    await room.play("1")

    mark = len(discord.calls)
    discord.faults["edit"].append(cloudflare_limit(2))
    await room.play("2", by="react")
    refused, retried = (call for call in room.calls(mark) if call.route == "edit")
    assert retried.at >= refused.at + 2
    await assert_played(host, room, "121212")


async def test_a_board_that_was_held_up_ends_on_the_newest_state(host, discord, room):
    await host.connect()
    await room.start()
    await room.play("44")

    discord.faults["edit"].append(limit := RateLimit(3.2))  # Longer than a click can wait.
    room.react("5")
    await until(lambda: limit.ends)
    offer = room.click(room.bob, room.board.message, "Offer draw")
    await until(lambda: offer.original or offer.has_failed)
    assert not offer.has_failed
    room.slash(room.ann, "resign")

    await until(lambda: room.board.mover is None)
    await assert_played(host, room, "445")


async def test_the_global_limit_holds_back_every_channel(host, discord, rooms):
    bot = await host.connect()
    first, second, _ = rooms
    for room in (first, second):
        await room.start()
        await room.play("44")
    await until(lambda: len(discord.calls_to("delete")) == 2)  # Their pings: all is quiet now.

    limit, mark = RateLimit(0.5, is_global=True), len(discord.calls)
    discord.intercept = lambda call, go: limit(call, go) if call.needs_bot_token else go()
    first.react("1")
    await bot.says("Global rate limit")
    second.react("7")

    await assert_played(host, first, "441")
    await assert_played(host, second, "447")
    assert min(call.at for call in second.calls(mark)) >= limit.ends


async def test_server_errors_lose_no_move_and_double_nothing(host, discord, room):
    await host.connect()
    discord.faults["send"].append(failure(502, carried_out=True))
    await room.start()

    discord.faults["edit"].append(failure(500))
    await room.play("1", by="react")
    discord.faults["edit"].extend([failure(503), failure(503)])
    await room.play("2", by="react")
    discord.faults["edit"].extend([hang_up, hang_up])
    await room.play("3", by="react")
    discord.faults["callback"].append(failure(502, carried_out=True))
    await room.play("4")
    discord.faults["callback"].extend([hang_up, hang_up])
    await room.play("5")

    assert not any(discord.faults.values())
    await assert_played(host, room, "12345")


async def test_a_dropped_gateway_is_resumed_and_costs_no_move_and_no_time(host, discord, rooms):
    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as page:
            return page.status, await page.text()

    port = unused_port()
    await host.run(monitoring__port=port)
    moving, thinking, _ = rooms
    for room in (moving, thinking):
        await room.start(clock=60)
        await room.play("44")
    assert await get("/healthz") == (200, "ok\n")
    assert 'fourinarow_gateway_latency_seconds{shard="0"}' in (await get("/metrics"))[1]

    discord.gateway.cut()
    await until(lambda: discord.gateway.knocks == 2)
    moving.react("5")
    assert await get("/healthz") == (503, "Shard 0 is not connected to Discord.\n")
    back_at = time.time()
    discord.gateway.is_open.set()

    await assert_played(host, moving, "445")
    assert (discord.gateway.identified, discord.gateway.resumed) == ([[0, 1]], [[0, 1]])

    await until(lambda: stored.deadline_in(host.database, thinking) >= back_at + 60)
    assert thinking.board.deadline >= int(back_at) + 60
    assert await get("/healthz") == (200, "ok\n")


async def test_play_goes_on_after_a_session_that_cannot_be_resumed(host, discord, room):
    bot = await host.run()
    await room.start()
    await room.play("44")

    discord.gateway.cut(forget=True)
    discord.gateway.is_open.set()
    await bot.says("Shard 0 is ready", times=2)

    await room.play("5", by="react")
    await assert_played(host, room, "445")
    assert len(discord.calls_to("put_commands")) == 1


async def test_a_removal_between_two_sessions_ends_the_game_and_starts_the_countdown(
    host, discord, room
):
    await host.run()
    await room.start()

    discord.gateway.cut(forget=True)
    del discord.guilds[room.guild_id]
    discord.gateway.is_open.set()

    def left_at():
        with stored.connect(host.database) as db:
            return db.execute("SELECT left_at FROM guilds").fetchone()[0]

    await until(lambda: left_at() and stored.record_in(host.database, room).match.outcome)
    assert stored.record_in(host.database, room).match.outcome.ending == "unreachable"


async def test_a_call_that_is_never_answered_does_not_hold_up_its_channel(host, discord, room):
    host.prelude = "import bot.patches; bot.patches.SECONDS_FOR_A_CALL = 2"
    await host.connect()
    await room.start()
    discord.faults["edit"].append(never_answer)

    await room.play("445", by="react")

    assert room.board.moves == "445"
    assert len(discord.gateway.identified) == 1 and not discord.gateway.resumed


async def test_time_runs_out_only_once_the_gateway_has_shown_that_it_is_alive(host, discord, room):
    bot = await host.run(timing__idle_hours=0.001)
    discord.gateway.is_mute = True
    await room.start()
    await room.play("44")

    await bot.says("Shard 0 does not answer")
    assert room.board.mover
    discord.gateway.is_mute = False

    await until(lambda: "ran out of time" in room.board.message["content"])
