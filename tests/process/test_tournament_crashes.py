import sys

import pytest

from tests.process.tournaments.ordeal import EVENTS, survive_kills


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
async def test_kills_during_tournaments_lose_no_pairing_and_double_none(tmp_path):
    met = await survive_kills(tmp_path, kills=4, seed=1, bots=1)

    assert met["kills"] == 4 and met["tournaments finished"] >= len(EVENTS)
