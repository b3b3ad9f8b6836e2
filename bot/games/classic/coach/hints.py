"""The Hint button."""

import asyncio
from collections.abc import Mapping

from bot.chat.markup import dotted, lines, small
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.features.feature import control
from bot.games.classic.board import board_view, classic_game
from bot.games.classic.coach.fair_play import require_no_rated_game
from bot.games.classic.coach.solver_feature import SolverFeature
from bot.sessions.workers import Priority
from render.classic.coach import hint_picture
from render.classic.view import Verdict
from render.common.language import N_, Language
from rules.engine import analyse
from rules.engine.scores import moves_to_end, result
from rules.match.commands import TakeHint
from rules.match.state import Match

_VERDICTS = {
    1: N_("{column}: win in {moves}"),
    0: N_("{column}: draw"),
    -1: N_("{column}: loss in {moves}"),
}


class Hints(SolverFeature):
    @control("hint")
    async def hint(self, reply: Reply, match_id: int, position: int) -> None:
        live = await self.match(reply, match_id)
        match = live.match
        match.require_turn(match.active_seat(reply.user_id), position)
        await require_no_rated_game(self.db, reply.user_id)
        await self.prepare(reply)
        board = classic_game(match).board
        scores = await self.think(lambda stop: analyse(board, cancel=stop), Priority.LIVE_GAME)
        # Only now, so that a hint that never came marks nothing.
        await self.submit(live, TakeHint(reply.user_id, position))
        await reply.private(await asyncio.to_thread(_screen, reply.say, match, scores))


def _screen(say: Language, match: Match, scores: Mapping[int, int]) -> Screen:
    board, top = classic_game(match).board, max(scores.values())
    verdicts = {
        column: Verdict(result(score), moves_to_end(board, score), best=score == top)
        for column, score in scores.items()
    }
    best = [str(column) for column, verdict in verdicts.items() if verdict.best]
    content = lines(
        say.plural(
            "💡 **Best: column {columns}.** With perfect play:",
            "💡 **Best: columns {columns}.** With perfect play:",
            len(best),
            columns=say.listing(best),
        ),
        dotted(*(say(_VERDICTS[v.result], column=c, moves=v.moves) for c, v in verdicts.items())),
        small(say("A win in this game will be marked as hinted.")),
    )
    picture = hint_picture(say, board_view(say, match), verdicts)
    return Screen(content, [picture], as_text=lambda _: "")
