"""What the benchmarks of the whole bot share: figures, verdicts and a place for the database."""

import math
import resource
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_ON_DISK = Path("/var/tmp")  # /tmp is often in memory, where a durable commit costs nothing.
_STATUS = Path("/proc/self/status")


@contextmanager
def scratch_database() -> Iterator[Path]:
    with TemporaryDirectory(dir=_ON_DISK if _ON_DISK.is_dir() else None) as folder:
        yield Path(folder) / "benchmark.db"


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1] * 1000


def peak_mib() -> float:
    """This process's largest resident size so far."""
    return _memory_mib("VmHWM")


def resident_mib() -> float:
    return _memory_mib("VmRSS")


def _memory_mib(field: str) -> float:
    if _STATUS.exists():  # On Linux, getrusage would count the parent's too.
        return int(_STATUS.read_text().split(f"{field}:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # macOS has only the peak.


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
