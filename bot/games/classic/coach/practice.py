"""Try again: a position from a review, against perfect play. Its buttons carry the game."""

from functools import partial

from bot.chat.markup import dotted, lines
from bot.chat.reply import Reply
from bot.chat.screen import Screen, button
from bot.features.feature import control
from bot.games.classic.board import DISCS, column_rows
from bot.games.classic.coach.fair_play import require_fair_help
from bot.games.classic.coach.solver_feature import SolverFeature
from bot.games.classic.coach.verdicts import verdicts_line, verdicts_of
from render.classic.board import board_picture
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from render.common.language import Language
from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.lessons import in_sight
from rules.engine.practice import try_column


class Practice(SolverFeature):
    """`first` is the colour that began the game, and `start` the discs that were already down."""

    @control("try-again")
    async def begin(self, reply: Reply, first: int, moves: str) -> None:
        await require_fair_help(self.db, reply.user_id, Board.from_moves(moves))
        await reply.defer(thinking=True)
        await reply.private(_screen(reply.say, first, len(moves), moves))

    @control("try-over")
    async def start_over(self, reply: Reply, first: int, moves: str) -> None:
        await reply.defer()
        await reply.update(_screen(reply.say, first, len(moves), moves))

    @control("try-drop")
    async def drop(self, reply: Reply, first: int, start: int, moves: str, column: int) -> None:
        board = Board.from_moves(moves)
        games = await require_fair_help(self.db, reply.user_id, board)
        games.require_far(board.play(column))
        await self.prepare_edit(reply)
        screen = partial(_answered, reply.say, first, start, moves, column)
        await reply.update(await self.think(screen))


def _answered(
    say: Language, first: int, start: int, moves: str, column: int, cancel: Cancel
) -> Screen:
    board = Board.from_moves(moves)
    tried = try_column(board, column, cancel)
    verdict = verdicts_line(say, verdicts_of(board, {column: tried.score}))
    remark = None
    if not tried.found:
        remark = dotted(say("❌ **There was a better move**"), verdict)
    elif len(moves) > start:
        pass  # The best move may now only be the best of a spoilt game.
    elif tried.score < 0 and in_sight(board, tried.score):
        remark = dotted(say("✅ **That holds out longest**"), verdict)
    else:
        remark = dotted(say("✅ **You found the way!**"), verdict if tried.score >= 0 else None)
    return _screen(say, first, start, f"{moves}{column}{tried.reply or ''}", remark)


def _screen(say: Language, first: int, start: int, moves: str, remark: str | None = None) -> Screen:
    you, board = first ^ start % 2, Board.from_moves(moves)
    names = (say("Computer"), say("You")) if you else (say("You"), say("Computer"))
    view = BoardView(moves, names, first, you=you)
    if board.winner is not None:
        state = say("🎉 **You win!**") if first ^ board.winner == you else say("The computer wins.")
    elif board.is_over:
        state = say("🤝 **Draw**: the board is full.")
    elif len(moves) > start:
        state = say("The computer answers in {column}. Your move.", column=moves[-1])
    else:
        state = say("You are {disc}, against perfect play. Find a better move.", disc=DISCS[you])
    again = button(
        say("Start over"), "try-over", first, moves[:start], disabled=len(moves) == start
    )
    columns = [] if board.is_over else column_rows(board, "try-drop", first, start, moves)
    content = lines(say("🔁 **Move {number} again**", number=start + 1), remark, state)
    picture = board_picture(say, view)
    return Screen(content, [picture], [*columns, [again]], lambda _: board_emoji(view))
