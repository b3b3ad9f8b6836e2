"""/puzzle. A puzzle's buttons carry its position, so nothing else has to."""

import asyncio
from datetime import date
from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot.chat.markup import lines
from bot.chat.reply import Reply
from bot.chat.screen import Row, Screen, button
from bot.chat.translation import choices
from bot.features.feature import control
from bot.games.classic.board import DISCS, column_rows
from bot.games.classic.coach.solver_feature import SolverFeature
from bot.store import puzzles as stored
from render.classic.board import board_picture
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from render.common.language import N_, Language
from rules.classic.board import Board
from rules.engine.puzzles import Difficulty, Puzzle, Solved, Wrong, answer, make_puzzle
from rules.engine.scores import result

# Monday first. It gets harder through the week, as a newspaper's does.
_DAILY = [Difficulty.easy] * 2 + [Difficulty.medium] * 3 + [Difficulty.hard] * 2
# As a command's choice, a title and a button.
_WORDS: dict[str, tuple[str, str, str]] = {
    Difficulty.easy: (N_("easy"), N_("🧠 **Easy puzzle**"), N_("New easy")),
    Difficulty.medium: (N_("medium"), N_("🧠 **Medium puzzle**"), N_("New medium")),
    Difficulty.hard: (N_("hard"), N_("🧠 **Hard puzzle**"), N_("New hard")),
}
_WRONG = {
    1: N_("❌ Column {column} wins too slowly. Try again."),
    0: N_("❌ Column {column} only draws. Try again."),
    -1: N_("❌ Column {column} loses. Try again."),
}


class Puzzles(SolverFeature):
    @app_commands.command(description=N_("Find the forced win: today's puzzle, or a fresh one."))
    @app_commands.describe(difficulty=N_("For a fresh puzzle. Leave it out for today's."))
    @app_commands.choices(difficulty=choices({key: name for key, (name, *_) in _WORDS.items()}))
    async def puzzle(self, interaction: discord.Interaction, difficulty: str | None = None) -> None:
        async with self.answering(interaction) as reply:
            await self.prepare(reply)
            if difficulty:
                await reply.private(await self._fresh(reply.say, Difficulty(difficulty)))
            else:
                today = self.clock().date()
                await reply.private(_screen(reply.say, str(today), await self._daily(today)))

    @control("new-puzzle")
    async def new_puzzle(self, reply: Reply, difficulty: Difficulty) -> None:
        await self.prepare_edit(reply)
        await reply.update(await self._fresh(reply.say, difficulty))

    @control("puzzle")
    async def try_column(
        self, reply: Reply, source: str, moves: str, win_in: int, column: int
    ) -> None:
        await self.prepare_edit(reply)
        puzzle, say = Puzzle(moves, win_in), reply.say
        verdict = await self.think(partial(answer, puzzle, column))
        if isinstance(verdict, Solved):
            streak = await self._extend_streak(reply, source)
            screen = await asyncio.to_thread(_solved_screen, say, source, verdict.moves, streak)
        elif isinstance(verdict, Wrong):
            screen = _screen(say, source, puzzle, say(_WRONG[result(verdict.score)], column=column))
        else:
            right = say(
                "✅ Column {column} is right. The defence answers in {answer}.",
                column=column,
                answer=verdict.moves[-1],
            )
            screen = _screen(say, source, verdict, right)
        await reply.update(screen)

    async def _fresh(self, say: Language, difficulty: Difficulty) -> Screen:
        seed = self.services.rng.getrandbits(64)
        return _screen(say, difficulty, await self.think(partial(make_puzzle, seed, difficulty)))

    async def _daily(self, day: date) -> Puzzle:
        if kept := await stored.daily(self.db, day):
            return Puzzle(*kept)
        puzzle = await self.think(partial(make_puzzle, day.toordinal(), _DAILY[day.weekday()]))
        return Puzzle(*await stored.keep_daily(self.db, day, puzzle.moves, puzzle.win_in))

    async def _extend_streak(self, reply: Reply, source: str) -> stored.Streak | None:
        if source in _WORDS:
            return None
        # It counts for the day it was set, so that midnight cannot rob a slow solver.
        await stored.note_solved(self.db, reply.user_id, date.fromisoformat(source))
        return await stored.streak(self.db, reply.user_id, self.clock().date())


def _screen(say: Language, source: str, puzzle: Puzzle, remark: str = "") -> Screen:
    """`source` is the day of a daily puzzle, or the difficulty of a fresh one."""
    task = say("You are {disc} red and to move: **win with this disc**.", disc=DISCS[0])
    if puzzle.win_in > 1:
        task = say.plural(
            "You are {disc} red and to move: **win in {count} move**.",
            "You are {disc} red and to move: **win in {count} moves**.",
            puzzle.win_in,
            disc=DISCS[0],
        )
    board, caption = Board.from_moves(puzzle.moves), say("Win in {moves}", moves=puzzle.win_in)
    rows = column_rows(board, "puzzle", source, puzzle.moves, puzzle.win_in)
    content = lines(_title(say, source), remark, task)
    return _with_board(say, content, rows, puzzle.moves, board.to_move, caption)


def _solved_screen(say: Language, source: str, moves: str, streak: stored.Streak | None) -> Screen:
    content = lines(
        _title(say, source),
        say("🎉 **Solved!**"),
        say.plural(
            "🔥 Daily streak: {count} day (best {best})",
            "🔥 Daily streak: {count} days (best {best})",
            streak.current,
            best=streak.best,
        )
        if streak
        else None,
    )
    row = [
        button(say(label), "new-puzzle", difficulty, style=ButtonStyle.primary)
        for difficulty, (*_, label) in _WORDS.items()
    ]
    return _with_board(say, content, [row], moves, (len(moves) - 1) % 2, say("Solved"))


def _title(say: Language, source: str) -> str:
    if source in _WORDS:
        return say(_WORDS[source][1])
    return say("🧠 **Daily puzzle** for {day}", day=source)


def _with_board(
    say: Language, content: str, rows: list[Row], moves: str, first: int, caption: str
) -> Screen:
    view = BoardView(moves, (say("You"), say("Computer")), first, caption=caption, you=0)
    return Screen(content, [board_picture(say, view)], rows, lambda _: board_emoji(view))
