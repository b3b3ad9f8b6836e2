"""Game after game in one process, to see whether memory or tasks pile up."""

import argparse
import asyncio
import gc
from itertools import cycle

from benchmarks.measure import Targets, resident_mib, scratch_database
from benchmarks.players import IN_FLIGHT, Pair
from benchmarks.stub import CHANNELS_A_SERVER, METHOD, running_bot

SHORT_GAMES = ("1212121", "4455663", "12121232")
STAGES = 10
WARM_UP = 2  # Stages in which the picture caches fill. After them, only noise is allowed.
TARGET_MIB, TARGET_OBJECTS = 3, 1000


async def run(targets: Targets, games: int) -> None:
    with scratch_database() as database:
        async with running_bot(database, IN_FLIGHT, picture_servers=1) as stub:
            scripts = cycle(SHORT_GAMES)
            pairs = [Pair(stub, c, scripts, bool(n % 2)) for n, c in enumerate(stub.channels)]

            async def play(pair: Pair) -> None:
                for _ in range(games // STAGES // len(pairs)):
                    await pair.start()
                    while pair.is_playing:
                        await pair.move()

            samples = []
            for _ in range(STAGES):
                await asyncio.gather(*map(play, pairs))
                await stub.bot.services.background.idle()
                gc.collect()
                samples.append((resident_mib(), len(gc.get_objects()), len(asyncio.all_tasks())))
                finished = sum(pair.finished for pair in pairs)
                row = "{:>9,} games: {:.1f} MiB, {:,} objects, {} tasks"
                print(row.format(finished, *samples[-1]), flush=True)
    mib, objects, tasks = (
        last - first for first, last in zip(samples[WARM_UP - 1], samples[-1], strict=True)
    )
    targets.check(
        f"since the caches filled: {mib:+.1f} MiB, {objects:+,} objects, {tasks:+} tasks",
        f"no growth (within {TARGET_MIB} MiB and {TARGET_OBJECTS:,} objects)",
        mib <= TARGET_MIB and objects <= TARGET_OBJECTS and tasks <= 0,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    print(__doc__)
    print(
        f"Method: {METHOD} In {IN_FLIGHT} channels, two newcomers at a time go from /challenge to"
        " a win in 7 or 8 moves, half by button and half by reaction. To save time, only"
        f" {CHANNELS_A_SERVER} of the channels get pictures."
    )
    targets = Targets()
    asyncio.run(run(targets, games))
    targets.exit()


if __name__ == "__main__":
    main()
