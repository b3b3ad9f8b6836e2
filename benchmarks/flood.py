"""Play on one server, while another floods the bot with replays and exports."""

import argparse
import asyncio
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

from benchmarks import stock
from benchmarks.measure import Targets, peak_mib, percentile_ms, scratch_database
from bot.store.database import Transaction
from bot.store.records import Place
from rules.match.house_rules import Settings
from tests.process.host import open_host
from tests.process.room import Room, answer_to
from tests.process.standin.interactions import Interaction
from tests.process.standin.payloads import snowflake
from tests.process.waiting import until

FLOODERS = 4
TARGET_SECONDS, TARGET_MIB = 1, 512

_TILE_GAME = 1  # Its number.
_SECONDS_BETWEEN_TRIES = 2


class Flood:
    def __init__(self, room: Room, options: argparse.Namespace) -> None:
        self.answers: Counter[str] = Counter()
        self._room, self._options = room, options
        self._flooders = [snowflake() for _ in range(FLOODERS)]
        self._exporters = [snowflake() for _ in range(options.exports)]

    async def store_games(self, database: Path) -> None:
        rng, place = Random(1), Place(self._room.guild_id, self._room.id)

        async def store(tx: Transaction) -> None:
            games = (stock.tile_game(rng) for _ in range(5))
            longest = max(games, key=lambda script: len(script[1]))
            match = stock.played(*longest, Settings(), self._flooders[:2])
            await stock.store_finished(tx, place, match)
            users = [*self._exporters, snowflake()]
            for pair in zip(users[::2], users[1::2], strict=False):
                match = stock.played(*stock.classic_game(rng), Settings(), pair)
                await stock.store_finished(tx, place, match)

        await stock.fill(database, store)
        stock.copy_games(database, _TILE_GAME + 1, self._options.games - 1)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for user in self._flooders:
                for number in range(self._options.replays):
                    group.create_task(self._replay(user, number - self._options.replays // 2))
            for user in self._exporters:
                group.create_task(self._export(user))

    async def _replay(self, user: int, delay: float) -> None:
        await asyncio.sleep(max(0, delay))
        await self._count("replays", self._room.slash(user, "replay", game=_TILE_GAME))

    async def _export(self, user: int) -> None:
        room = self._room
        panel = await room.answer(lambda: room.slash(user, "privacy"))
        while not await self._count("exports", room.click(user, panel, "Export my data")):  # noqa: ASYNC110
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _count(self, what: str, interaction: Interaction) -> bool:
        answer = await answer_to(interaction, patience=600)
        fate = "late" if not answer else "sent" if answer["attachments"] else "refused"
        assert fate != "refused" or "busy" in answer["content"], answer["content"]
        self.answers[f"{what} {fate}"] += 1
        return fate == "sent"


async def seconds_for(interaction: Interaction) -> float:
    answer = await answer_to(interaction)
    if answer is None:
        return time.monotonic() - interaction.sent_at
    assert answer["attachments"], answer["content"]
    return interaction.answered_at - interaction.sent_at


async def open_a_panel(room: Room) -> float:
    """The game goes on a tile each time, so that its panels grow."""
    if not (room.board and room.board.mover):
        await room.open_table()
    seconds = await seconds_for(room.click(room.mover, room.board.message, "Play"))
    await room.confirm(await room.choose_a_cell())
    return seconds


async def win_a_game(room: Room) -> float:
    room.seat([snowflake(), snowflake()])
    await room.start()
    await room.play("121212")
    seconds = await seconds_for(room.press("1"))
    await until(lambda: not room.board.mover)
    return seconds


async def keep_timing(
    probe: Callable[[Room], Awaitable[float]], room: Room, flood: asyncio.Task[None]
) -> list[float]:
    times = []
    while not flood.done():
        times.append(await probe(room))
        await asyncio.sleep(0.5)
    return times


async def measure(targets: Targets, folder: Path, options: argparse.Namespace) -> None:
    os.environ["MALLOC_ARENA_MAX"] = str(8 * options.cores)  # What glibc would allow there.
    async with open_host(folder) as host:
        discord = host.discord
        host.prelude = f"import os; os.cpu_count = os.process_cpu_count = lambda: {options.cores}"
        flood = Flood(Room(discord, *discord.add_guild()), options)
        table, board = (Room(discord, channel) for channel in discord.add_guild(channels=2))
        await flood.store_games(host.database)
        bot = await host.run(limits__commands_per_minute=60, logging__level="info")
        started, flooding = time.monotonic(), asyncio.create_task(flood.run())
        panels, wins, _ = await asyncio.gather(
            keep_timing(open_a_panel, table, flooding),
            keep_timing(win_a_game, board, flooding),
            flooding,
        )
        mib = peak_mib(bot.id)
    answers = ", ".join(f"{count} {what}" for what, count in sorted(flood.answers.items()))
    late = flood.answers["replays late"] + flood.answers["exports late"]
    targets.check(f"In {time.monotonic() - started:.0f} s: {answers}", "none late", not late)
    for what, times in (("panels", panels), ("winning moves", wins)):
        median, longest = percentile_ms(times, 50), percentile_ms(times, 100)
        targets.check(
            f"{len(times)} {what}: median {median:.0f} ms, slowest {longest:.0f} ms",
            f"under {TARGET_SECONDS} s",
            max(times) < TARGET_SECONDS,
        )
    targets.check(f"peak memory {mib:.0f} MiB", f"under {TARGET_MIB} MiB", mib < TARGET_MIB)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replays", type=int, default=58, help="by each user who floods")
    parser.add_argument("--exports", type=int, default=10)
    parser.add_argument("--games", type=int, default=20_000, help="in each export")
    parser.add_argument("--cores", type=int, default=64, help="as many as the bot is told it has")
    options = parser.parse_args()
    print(__doc__)
    print(
        f"Method: `python -m bot run` against a loopback stand-in for Discord. {FLOODERS} users"
        f" each ask for {options.replays} replays of a whole tile game, half at once and then one a"
        f" second. {options.exports} more each export {options.games:,} games, and try again when"
        " refused. Until all have their answer, players on another server open tile panels and win"
        " games, each timed from the press to the picture's arrival. The bot is told that it has"
        f" {options.cores} cores, since libraries size their pools of threads by that."
    )
    targets = Targets()
    with scratch_database() as database:
        asyncio.run(measure(targets, database.parent, options))
    targets.exit()


if __name__ == "__main__":
    main()
