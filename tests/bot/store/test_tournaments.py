"""Tournaments in a real database file."""

from random import Random

import pytest

from bot.store import tournament_codec, tournaments
from bot.store.database import Database
from bot.store.records import Place
from bot.store.tournaments import TournamentRecord
from rules.match.house_rules import Settings
from rules.tournament import entries, results
from tests.bot.store.mishaps import files_holding
from tests.rules.tournament.events import HOST, NOON, miss, play_out, player, signed_up, started

SERVER, ADA = 1, player(0)


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "bot.db")
    await db.open()
    yield db
    await db.close()


async def create(db, event, channel=10):
    record = TournamentRecord(Place(SERVER, channel), "classic", "Cup", Settings(clock=30), event)
    return await db.write(lambda tx: tournaments.create(tx, record))


async def save(db, record, event):
    return await db.write(lambda tx: tournaments.save(tx, record, event, NOON))


@pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin"])
def test_a_tournament_reads_back_as_it_was(format):
    event = miss(started(format, 12), 7)
    event = results.replay(event, event.undecided[0].bout, HOST)
    event = results.played(event, event.undecided[0].bout, None, NOON)

    for state in (signed_up(format, 4), event, play_out(event, Random(1))):
        assert tournament_codec.load(1, tournament_codec.dump(state)) == state


async def test_a_channel_holds_one_tournament_at_a_time(db):
    first = await create(db, signed_up("swiss", 3))
    assert await create(db, signed_up("knockout", 3)) is None

    await save(db, first, entries.end(first.tournament, HOST))

    assert await create(db, signed_up("knockout", 3))


async def test_a_winner_keeps_the_title_and_finds_it_in_their_export(db):
    record = await create(db, started("knockout", 3))
    await save(db, record, play_out(record.tournament))

    (title,) = await tournaments.titles(db, SERVER, 10, ADA.id)
    (exported,) = await tournaments.export(db, ADA.id)

    assert (title.name, title.winners, title.at) == ("Cup", (ADA,), NOON)
    assert await tournaments.titles(db, SERVER, 10) == [title]
    assert await tournaments.titles(db, SERVER, 10, player(1).id) == []
    assert (exported["place"], [r["how"] for r in exported["rounds"]]) == (1, ["bye", "played"])
    assert "Ben" not in str(exported)


async def test_a_deletion_leaves_no_name_and_is_not_undone_by_an_older_copy(db, tmp_path):
    record = await create(db, started("swiss", 4))

    for user in (ADA, HOST):
        await db.write(lambda tx, user=user: tournaments.erase(tx, user.id, NOON))
    await db.scrub()

    assert await save(db, record, play_out(record.tournament)) is None
    assert not files_holding(tmp_path / "bot.db", '"Ada"')
    assert files_holding(tmp_path / "bot.db", '"Ben"')
    assert await tournaments.export(db, ADA.id) == await tournaments.export(db, HOST.id) == []
    assert (await tournaments.load(db, record.id)).tournament.contenders == [1, 2, 3]
