from datetime import timedelta

import pytest

from bot.sessions.outages import Outages
from bot.store.database import Database
from tests.rules.matches import NOON

ON_SHARD_0, ON_SHARD_1, ALSO_ON_SHARD_1 = 0 << 22, 1 << 22, 3 << 22


class Bot:
    """Two shards, connected since noon."""

    def __init__(self, db):
        self.db, self.now = db, NOON

    async def start(self):
        self.outages = Outages(self.db, lambda: self.now)
        await self.outages.load()
        for shard in (0, 1):
            self.outages.shard_up(shard, 2)

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    def minutes_lost(self, guild_id, since=NOON):
        return self.outages.lost(guild_id, since, self.now, None) / timedelta(minutes=1)


@pytest.fixture
async def bot(tmp_path):
    bot = Bot(Database(tmp_path / "outages.db"))
    await bot.db.open()
    await bot.start()
    yield bot
    await bot.db.close()


async def test_an_outage_counts_only_for_its_servers_and_overlaps_count_once(bot):
    bot.outages.server_down(ON_SHARD_1)
    bot.wait(5)
    bot.outages.shard_down(1)
    bot.wait(5)
    bot.outages.server_up(ON_SHARD_1)
    bot.wait(5)

    assert [bot.minutes_lost(g) for g in (ON_SHARD_0, ON_SHARD_1, ALSO_ON_SHARD_1)] == [0, 15, 10]
    assert bot.minutes_lost(ON_SHARD_1, since=NOON + timedelta(minutes=12)) == 3
    assert bot.outages.is_down(ALSO_ON_SHARD_1) and not bot.outages.is_down(ON_SHARD_0)


async def test_a_crash_counts_from_the_last_save_and_a_second_one_loses_nothing(bot):
    bot.wait(10)
    await bot.outages.save()
    for _ in range(2):  # The first of these runs is killed before it saves.
        bot.wait(30)
        await bot.start()
    await bot.outages.save()
    await bot.start()
    bot.wait(10)

    assert bot.minutes_lost(ON_SHARD_0) == 60
