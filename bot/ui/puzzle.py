"""A puzzle's private message. Its buttons carry the position, so nothing else has to."""

from discord import ButtonStyle

from bot.store.puzzles import Streak
from bot.ui.board import DISCS, column_rows
from bot.ui.markup import counted, lines
from bot.ui.screen import Row, Screen, button
from render.classic.board import board_picture
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from rules.classic.board import Board
from rules.engine.puzzles import Difficulty, Puzzle, Wrong

_NAMES = ("You", "Computer")


def puzzle_screen(source: str, puzzle: Puzzle, remark: str = "") -> Screen:
    """`source` is the day of a daily puzzle, or the difficulty of a fresh one."""
    task = "win with this disc" if puzzle.win_in == 1 else f"win in {puzzle.win_in} moves"
    content = lines(_title(source), remark, f"You are {DISCS[0]} red and to move: **{task}**.")
    rows = column_rows(
        Board.from_moves(puzzle.moves), "puzzle", source, puzzle.moves, puzzle.win_in
    )
    view = BoardView(puzzle.moves, _NAMES, len(puzzle.moves) % 2, caption=f"Win in {puzzle.win_in}")
    return _with_board(content, view, rows)


def right_so_far(puzzle: Puzzle) -> str:
    return f"✅ Column {puzzle.moves[-2]} is right. The defence answers in {puzzle.moves[-1]}."


def wrong(column: int, verdict: Wrong) -> str:
    outcome = "wins too slowly" if verdict.score > 0 else "loses" if verdict.score else "only draws"
    return f"❌ Column {column} {outcome}. Try again."


def solved_screen(source: str, moves: str, streak: Streak | None) -> Screen:
    content = lines(_title(source), "🎉 **Solved!**")
    if streak:
        content += f"\n🔥 Daily streak: {counted(streak.current, 'day')} (best {streak.best})"
    row = [button(f"New {d}", "new-puzzle", d, style=ButtonStyle.primary) for d in Difficulty]
    view = BoardView(moves, _NAMES, (len(moves) - 1) % 2, caption="Solved")
    return _with_board(content, view, [row])


def _title(source: str) -> str:
    is_fresh = source in tuple(Difficulty)
    return f"🧠 **{source.title()} puzzle**" if is_fresh else f"🧠 **Daily puzzle** for {source}"


def _with_board(content: str, view: BoardView, rows: list[Row]) -> Screen:
    return Screen(content, [board_picture(view)], rows, lambda _: board_emoji(view))
