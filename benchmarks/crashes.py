"""Killing the real process under load: `python -m benchmarks.crashes`."""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

from tests.process.crashes.crowd import HABITS
from tests.process.crashes.ordeal import survive_kills

METHOD = f"""\
Method: `python -m bot run` against a loopback stand-in for Discord, with {len(HABITS)} channels
playing flat out (both games, series, clocks, buttons and reactions) and one idle. SIGKILL comes at
a seeded Discord call: before it takes effect, before its answer, or up to 50 ms later. Some kills
come during the restart. After each: integrity_check, every board shown against the database, and
ratings against a recount. After each restart: every board and clock. SIGKILL leaves the system's
file cache whole, so this does not test a power cut."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--bots", type=int, default=4, help="bots that share the kills, at once")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    if sys.platform == "win32":
        sys.exit("This needs SIGKILL, which Windows lacks.")
    print(METHOD, flush=True)
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        met = asyncio.run(survive_kills(Path(folder), options.kills, options.seed, options.bots))
    for what, count in met.items():
        print(f"{count:>8,}  {what}")
    print(f"No check failed (target: none), in {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
