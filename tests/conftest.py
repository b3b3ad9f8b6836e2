import asyncio

import pytest

from tests.stories.club import open_club


@pytest.fixture
async def club(tmp_path):
    # SimCord must be entered and left in one task, and pytest-asyncio would use two.
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold():
        async with open_club(tmp_path) as club:
            opened.set_result(club)
            await finished.wait()

    holder = asyncio.create_task(hold())
    await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
    if opened.done():
        yield opened.result()
    finished.set()
    await holder
