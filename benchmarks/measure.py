"""What the benchmarks of the whole bot share: figures, verdicts and a place for the database."""

import math
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_ON_DISK = Path("/var/tmp")  # /tmp is often in memory, where a durable commit costs nothing.


@contextmanager
def scratch_database() -> Iterator[Path]:
    with TemporaryDirectory(dir=_ON_DISK if _ON_DISK.is_dir() else None) as folder:
        yield Path(folder) / "benchmark.db"


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1] * 1000


def peak_mib(process_id: int | None = None) -> float:
    """A process's largest resident size so far. Without /proc, it is the present size."""
    return _memory_mib("VmHWM", process_id or os.getpid())


def resident_mib() -> float:
    return _memory_mib("VmRSS", os.getpid())


def _memory_mib(field: str, process_id: int) -> float:
    if (status := Path(f"/proc/{process_id}/status")).exists():
        return int(status.read_text().split(f"{field}:")[1].split()[0]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) / 1024


def _stolen_seconds() -> float:
    times = Path("/proc/stat")
    return int(times.read_text().split()[8]) / 100 if times.exists() else 0


class Targets:
    def __init__(self) -> None:
        self._missed = False
        self._stolen_before = _stolen_seconds()

    def check(self, figures: str, target: str, is_met: bool) -> None:
        print(f"  {figures}. Target: {target}: {'met' if is_met else 'MISSED'}", flush=True)
        self._missed |= not is_met

    def exit(self) -> None:
        if stolen := _stolen_seconds() - self._stolen_before:
            print(f"This virtual machine's host withheld {stolen:.0f} s of processor time.")
        sys.exit(self._missed)
