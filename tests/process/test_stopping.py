"""How the process ends: on a signal, or because it cannot work."""

import signal
import socket
import time

import pytest

from tests.process import stored
from tests.process.standin.faults import RateLimit
from tests.process.waiting import until


async def assert_stops_cleanly(host, bot):
    asked_at = time.monotonic()
    bot.signal(signal.SIGTERM)
    assert await bot.exit_code() == 0
    assert time.monotonic() - asked_at < 5
    assert bot.output.endswith("Stopping.\n")
    await until(lambda: host.discord.gateway.close_codes)
    assert host.discord.gateway.close_codes.pop() == 1000  # So the bot shows as offline at once.


async def test_sigterm_during_a_rate_limit_exits_in_time_and_loses_nothing(host, discord, rooms):
    bot = await host.run()
    held_up, by_buttons, _ = rooms
    await held_up.start()
    await by_buttons.start()
    await held_up.play("44")

    limit = RateLimit(25, is_global=True)
    discord.intercept = lambda call, go: limit(call, go) if call.needs_bot_token else go()
    held_up.react("5")
    await until(lambda: stored.record_in(host.database, held_up).match.game.moves == "445")
    await bot.says("Global rate limit")
    await by_buttons.play("7")  # Answers to clicks are exempt.
    await assert_stops_cleanly(host, bot)
    assert held_up.board.moves == "44"

    discord.intercept = None
    bot = await host.run()
    await held_up.shows("445")
    await held_up.play("5")
    await assert_stops_cleanly(host, bot)
    assert not host.database.with_name("bot.db-wal").exists()


@pytest.mark.parametrize(("refuser", "connections"), [("api", 0), ("gateway", 1)])
async def test_a_bad_token_is_tried_once_and_gets_one_line(host, discord, refuser, connections):
    (discord if refuser == "api" else discord.gateway).token = "another"

    bot = await host.launch("run", logging__level="warning")

    assert await bot.exit_code() == 2
    (line,) = bot.output.splitlines()
    assert line.startswith("Discord refused the token.")
    assert (len(discord.calls_to("get_me")), discord.gateway.knocks) == (1, connections)


async def test_a_token_that_is_reset_while_the_bot_runs_ends_it(host, discord):
    bot = await host.connect()

    await discord.gateway.close_all(4004)

    assert await bot.exit_code() == 2
    assert bot.output.splitlines()[-1].startswith("Discord refused the token.")
    assert discord.gateway.knocks == 1


async def test_a_monitoring_port_in_use_gets_one_line(host, discord):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = await host.launch("run", monitoring__port=taken.getsockname()[1])
        assert await bot.exit_code() == 2
    (line,) = bot.output.splitlines()
    assert "already in use" in line
    assert discord.gateway.knocks == 0


@pytest.mark.parametrize(("settings", "code"), [({}, 1), ({"discord__shard_count": 1}, 2)])
async def test_outgrowing_the_shard_count_asks_for_a_restart_unless_it_was_set(
    host, discord, settings, code
):
    bot = await host.connect(**settings)

    await discord.gateway.close_all(4011)

    assert await bot.exit_code() == code
