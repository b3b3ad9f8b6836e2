"""Members who play Four in a Row on the stub, going only by the messages that they are sent."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from itertools import count
from random import Random

from benchmarks.stub import Channel, Payload, Stub
from bot.games.classic.board import KEYCAPS
from rules.classic import Board

IN_FLIGHT = 50

_newcomers = count(940_000_000_000_000_000)


def random_game(rng: Random) -> str:
    board, moves = Board(), ""
    while not board.is_over:
        column = rng.choice(board.legal_columns())
        board, moves = board.play(column), f"{moves}{column}"
    return moves


def control_id(message: Payload, label: str) -> str:
    controls = (control for row in message["components"] for control in row["components"])
    return next(control["custom_id"] for control in controls if control["label"] == label)


class Pair:
    """Plays rated games in one channel, as two newcomers each time."""

    def __init__(self, stub: Stub, channel: Channel, games: Iterator[str], reacts: bool) -> None:
        self.channel = channel
        self.finished = 0
        self._stub = stub
        self._games = games
        self._reacts = reacts
        self._script = ""
        self._played = 0

    @property
    def is_playing(self) -> bool:
        return self._played < len(self._script)

    async def start(self) -> None:
        stub, channel = self._stub, self.channel
        self._script, self._played = next(self._games), 0
        self._users = red, yellow = next(_newcomers), next(_newcomers)
        stub.command(channel, red, "challenge", opponent=yellow)
        challenge, _ = await stub.shown(channel, "challenges")
        stub.click(channel, yellow, challenge, control_id(challenge, "Accept"))
        self._board, _ = await stub.shown(channel, "to move")

    async def go_on(self) -> None:
        if not self.is_playing:
            await self.start()

    async def move(self) -> float:
        """Gives the time at which the board with that move left the bot."""
        stub, channel, board = self._stub, self.channel, self._board
        user_id, column = self._users[self._played % 2], self._script[self._played]
        self._played += 1
        if self._reacts:
            stub.react(channel, user_id, board["id"], list(KEYCAPS)[int(column) - 1])
        else:
            stub.click(channel, user_id, board, control_id(board, column))
        self._board, left = await stub.shown(channel, f"Moves: {self._script[: self._played]}")
        assert bool(self._board["attachments"]) == channel.has_pictures
        self.finished += not self.is_playing
        return left


async def seat_pairs(stub: Stub, most_moves: int) -> list[Pair]:
    """A random game in each channel, up to so many moves in. Every other pair uses reactions."""
    rng = Random(len(stub.channels))
    games = iter([random_game(rng) for _ in range(5000)] * 20)
    pairs = [Pair(stub, c, games, reacts=bool(n % 2)) for n, c in enumerate(stub.channels)]

    async def warm_up(pair: Pair, moves: int) -> None:
        await pair.start()
        for _ in range(moves):
            await pair.move()
            await pair.go_on()

    for start in range(0, len(pairs), 50):
        some = pairs[start : start + 50]
        await asyncio.gather(*(warm_up(pair, rng.randint(0, most_moves)) for pair in some))
    await stub.bot.services.background.idle()
    return pairs


async def play_flat_out(pairs: list[Pair], moves: int) -> None:
    """The games take turns, and a new press follows each answer at once."""
    waiting, turns = deque(pairs), iter(range(moves))

    async def keep_pressing() -> None:
        for _ in turns:
            pair = waiting.popleft()
            await pair.move()
            await pair.go_on()
            waiting.append(pair)

    await asyncio.gather(*(keep_pressing() for _ in range(min(IN_FLIGHT, len(pairs)))))


async def press_at_rate(pairs: list[Pair], per_second: int, seconds: float) -> list[float]:
    """Each move's delay. Presses come at random times, whether or not the bot has kept up."""
    rng, delays = Random(per_second), []
    idle: asyncio.Queue[Pair] = asyncio.Queue()
    for pair in pairs:
        idle.put_nowait(pair)

    async def press(due: float) -> None:
        pair = await idle.get()
        delays.append(await pair.move() - due)
        await pair.go_on()
        idle.put_nowait(pair)

    due = time.perf_counter()
    async with asyncio.TaskGroup() as presses:
        for _ in range(round(per_second * seconds)):
            due += rng.expovariate(per_second)
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            presses.create_task(press(due))
    return delays
