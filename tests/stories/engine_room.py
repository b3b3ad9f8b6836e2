"""The real engine, held up, broken or crowded; and a member who plays it perfectly."""

import asyncio
import threading
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

import simcord

from bot.sessions.workers import Priority
from rules.engine import analyse, solver


def the_bot(club):
    """To name in a command's option."""
    return simcord.UserHandle(club.env, club.env.backend.bot_user)


def discs(club, channel=None):
    """The live game's moves."""
    return club.bot.services.sessions.in_channel((channel or club.channel).id).match.game.moves


async def beat_the_computer(club, member):
    live = club.bot.services.sessions.in_channel(club.channel.id)
    while live.match.outcome is None:
        scores = analyse(live.match.game.board)
        await club.press(member, max(scores, key=scores.get))
    assert live.match.outcome.winner == 0


@asynccontextmanager
async def engine_held(club):
    """Work given to the engine waits until the block ends, and members can act meanwhile."""
    pool, released, finished = club.bot.services.pool, asyncio.Event(), []
    run = pool.run

    async def held(*arguments):
        finished.append(asyncio.current_task())
        await club.env.external_wait(released.wait(), reason="the engine is thinking")
        return await run(*arguments)

    # SimCord would sit out, in real time, the short timer of an answer that is held up.
    with patch.object(pool, "run", held), patch("bot.chat.reply._DEFER_AFTER_SECONDS", 3600):
        try:
            yield
        finally:
            released.set()
    await asyncio.wait(finished)
    await club.env.settle()


@asynccontextmanager
async def pool_filled(club, priority=Priority.LIVE_GAME):
    """Others have taken every worker and every place in the queue that this priority can have."""
    pool, config, released = club.bot.services.pool, club.config, threading.Event()
    workers = config.engine_workers - (priority is Priority.STUDY)
    jobs = [
        asyncio.create_task(pool.run(lambda _: released.wait(), priority))
        for _ in range(workers + config.engine_queue)
    ]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        released.set()
        await asyncio.gather(*jobs)


@contextmanager
def solver_broken(club):
    with patch.object(solver, "_loaded", side_effect=OSError("The opening book is damaged.")):
        yield
    assert {record.getMessage() for record in club.errors} == {"The engine failed."}
    club.errors.clear()


def solver_not_loaded():
    return patch.object(solver, "_runtime", None)
