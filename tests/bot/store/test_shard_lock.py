import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.store.errors import DatabaseUnusable
from bot.store.shard_lock import ShardsTaken, hold_shards

HOLDER = """
import sys
from pathlib import Path
from bot.store.shard_lock import hold_shards
with hold_shards(Path(sys.argv[1]), (0, 1), 4):
    print("holding", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.db"


@contextmanager
def another_process(database):
    command = [sys.executable, "-c", HOLDER, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"holding"
        yield process


def refusal(database, ids, count):
    try:
        with hold_shards(database, ids, count):
            return None
    except ShardsTaken as taken:
        return str(taken)


def test_a_second_process_gets_only_free_shards_until_the_first_is_killed(database):
    with another_process(database) as first:
        assert "already running shard 1 on" in refusal(database, (1, 2), 4)
        assert "some of 4 shards" in refusal(database, (6, 7), 8)
        assert "some of 4 shards" in refusal(database, None, None)
        assert "some of 4 shards" in refusal(database, None, 4)
        assert refusal(database, (2, 3), 4) is None

        first.kill()
        first.wait()

        assert refusal(database, (0, 1), 4) is None
        assert refusal(database, (6, 7), 8) is None
        assert refusal(database, None, None) is None


@pytest.mark.parametrize("count", [None, 4])
@pytest.mark.parametrize("second", [(None, None), (None, 4), ((3,), 4)])
def test_a_process_without_a_range_has_every_shard(database, count, second):
    with hold_shards(database, None, count):
        assert "already running every shard" in refusal(database, *second)


def test_a_refused_process_keeps_none_of_the_shards_it_asked_for(database):
    with hold_shards(database, (2,), 4):
        assert refusal(database, (1, 2), 4)
        assert refusal(database, (1,), 4) is None


def test_a_process_waits_for_one_that_is_starting_at_the_same_moment(database):
    with hold_shards(database, None, None):
        folder = Path(f"{database}.locks")
    gate, layout = (sqlite3.connect(folder / name) for name in ("gate", "layout"))
    gate.execute("BEGIN EXCLUSIVE")
    layout.executescript("BEGIN; PRAGMA user_version")  # Read, and not yet rewritten.
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(refusal, database, (2, 3), 4)
        wait([second], timeout=0.1)
        layout.close()
        gate.close()
        assert second.result() is None


def test_the_count_binds_until_the_last_process_leaves(database):
    first = hold_shards(database, (0,), 2)
    first.__enter__()
    with hold_shards(database, (1,), 2):
        first.__exit__(None, None, None)
        assert refusal(database, (0,), 3)
    assert refusal(database, (0,), 3) is None


def test_the_lock_follows_the_file_and_not_its_name(database, tmp_path):
    (tmp_path / "link.db").symlink_to(database)
    with hold_shards(database, None, None):
        assert refusal(tmp_path / "link.db", None, None)
        assert refusal(tmp_path / "other.db", None, None) is None
    assert not database.exists()


def test_a_folder_that_cannot_be_made_is_named(database):
    database.touch()
    with pytest.raises(DatabaseUnusable, match=r"Cannot write to .*\[storage\] path"):
        refusal(database / "games.db", None, None)
