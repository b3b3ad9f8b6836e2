"""What the solver teaches: Hint, /review and /puzzle."""

import asyncio
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Literal, TypeVar

import discord
from discord import app_commands

from bot.commands.topic import Topic, control
from bot.sessions.live import LiveMatch
from bot.sessions.obstacles import Obstacle
from bot.sessions.thinking import Priority
from bot.store import puzzles as stored
from bot.ui import puzzle as puzzle_ui
from bot.ui.board import classic_game
from bot.ui.coach import WARMING_UP, hint_screen, review_screen
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from rules.cancel import Cancel, Cancelled
from rules.engine import analyse, solver
from rules.engine.puzzles import Difficulty, Puzzle, Solved, Wrong, answer, make_puzzle
from rules.engine.review import review_game
from rules.games import Kind
from rules.match.commands import TakeHint
from rules.match.refusals import Refused

_T = TypeVar("_T")

# Monday first. It gets harder through the week, as a newspaper's does.
_DAILY = [Difficulty.easy] * 2 + [Difficulty.medium] * 3 + [Difficulty.hard] * 2


class Coach(Topic):
    @app_commands.command(description="See where a finished game was won and lost.")
    @app_commands.describe(game="Its number in /history. The default is your last game.")
    async def review(
        self, interaction: discord.Interaction, game: app_commands.Range[int, 1] | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await self._show_review(reply, game)

    @app_commands.command(description="Find the forced win: today's puzzle, or a fresh one.")
    @app_commands.describe(difficulty="For a fresh puzzle. Leave it out for today's.")
    async def puzzle(
        self,
        interaction: discord.Interaction,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            await self._prepare(reply)
            if difficulty:
                await reply.private(await self._fresh_puzzle(Difficulty(difficulty)))
            else:
                today = self.clock().date()
                await reply.private(puzzle_ui.puzzle_screen(str(today), await self._daily(today)))

    @control("hint")
    async def hint(self, reply: Reply, match_id: int, position: int) -> None:
        live = await self.match(reply, match_id)
        match = live.match
        match.require_turn(match.active_seat(reply.user_id), position)
        await self.require_no_rated_game(reply.user_id)
        await self._prepare(reply)
        board = classic_game(match).board
        scores = await self._think(lambda stop: analyse(board, cancel=stop), Priority.LIVE_GAME)
        # Only now, so that a hint that never came marks nothing.
        await self.submit(live, TakeHint(reply.user_id, position))
        await reply.private(await asyncio.to_thread(hint_screen, match, scores))

    @control("review")
    async def review_button(self, reply: Reply, match_id: int) -> None:
        await self._show_review(reply, match_id)

    @control("review-page")
    async def review_page(self, reply: Reply, match_id: int, page: int) -> None:
        finished = await self._reviewable(reply, match_id)
        await self._prepare_edit(reply)
        await reply.update(await self._review(finished, page))

    @control("new-puzzle")
    async def new_puzzle(self, reply: Reply, difficulty: Difficulty) -> None:
        await self._prepare_edit(reply)
        await reply.update(await self._fresh_puzzle(difficulty))

    @control("puzzle")
    async def try_column(
        self, reply: Reply, source: str, moves: str, win_in: int, column: int
    ) -> None:
        await self._prepare_edit(reply)
        puzzle = Puzzle(moves, win_in)
        verdict = await self._think(partial(answer, puzzle, column))
        if isinstance(verdict, Solved):
            streak = await self._extend_streak(reply, source)
            screen = await asyncio.to_thread(puzzle_ui.solved_screen, source, verdict.moves, streak)
        elif isinstance(verdict, Wrong):
            screen = puzzle_ui.puzzle_screen(source, puzzle, puzzle_ui.wrong(column, verdict))
        else:
            screen = puzzle_ui.puzzle_screen(source, verdict, puzzle_ui.right_so_far(verdict))
        await reply.update(screen)

    async def _prepare(self, reply: Reply) -> None:
        await reply.defer(thinking=True)
        if not solver.is_loaded():
            await reply.progress(WARMING_UP)

    async def _prepare_edit(self, reply: Reply) -> None:
        """For a click that edits its own message, which may be older than this process."""
        await reply.defer()
        if not solver.is_loaded():
            await reply.private(WARMING_UP)

    async def _think(self, work: Callable[[Cancel], _T], priority: Priority = Priority.STUDY) -> _T:
        try:
            return await self.services.pool.run(work, priority)
        except Cancelled:
            raise Refused(Obstacle.ENGINE_BUSY) from None  # The bot is stopping.

    async def _reviewable(self, reply: Reply, number: int | None) -> LiveMatch:
        finished = await self.past_match(reply, number, Kind.CLASSIC)
        if finished.match.game.kind is not Kind.CLASSIC:
            raise Refused(Obstacle.NOT_REVIEWABLE)
        assert finished.match.outcome is not None
        # One that ended later could be a copy of the rated game, played to see the best move.
        await self.require_no_rated_game(reply.user_id, begun_before=finished.match.outcome.at)
        return finished

    async def _show_review(self, reply: Reply, number: int | None) -> None:
        finished = await self._reviewable(reply, number)
        await self._prepare(reply)
        await reply.private(await self._review(finished, 0))

    async def _review(self, finished: LiveMatch, page: int) -> Screen:
        review = await self._think(partial(review_game, classic_game(finished.match).moves))
        return await asyncio.to_thread(review_screen, finished, review, page)

    async def _fresh_puzzle(self, difficulty: Difficulty) -> Screen:
        seed = self.services.rng.getrandbits(64)
        puzzle = await self._think(partial(make_puzzle, seed, difficulty))
        return puzzle_ui.puzzle_screen(difficulty, puzzle)

    async def _daily(self, day: date) -> Puzzle:
        if kept := await stored.daily(self.db, day):
            return kept
        puzzle = await self._think(partial(make_puzzle, day.toordinal(), _DAILY[day.weekday()]))
        return await stored.keep_daily(self.db, day, puzzle)

    async def _extend_streak(self, reply: Reply, source: str) -> stored.Streak | None:
        if source in tuple(Difficulty):
            return None
        # It counts for the day it was set, so that midnight cannot rob a slow solver.
        await stored.note_solved(self.db, reply.user_id, date.fromisoformat(source))
        return await stored.streak(self.db, reply.user_id, self.clock().date())
