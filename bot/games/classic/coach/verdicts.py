"""What columns lead to, in a player's words."""

from collections.abc import Mapping

from bot.chat.markup import dotted
from render.classic.view import Verdict
from render.common.language import N_, Language
from rules.classic.board import Board
from rules.engine.scores import moves_to_end, result

_VERDICTS = {
    1: N_("{column}: win in {moves}"),
    0: N_("{column}: draw"),
    -1: N_("{column}: loss in {moves}"),
}


def verdicts_of(board: Board, scores: Mapping[int, int]) -> dict[int, Verdict]:
    top = max(scores.values())
    return {
        column: Verdict(result(score), moves_to_end(board, score), best=score == top)
        for column, score in scores.items()
    }


def best_columns_line(say: Language, verdicts: Mapping[int, Verdict]) -> str:
    best = [str(column) for column, verdict in verdicts.items() if verdict.best]
    return say.plural(
        "💡 **Best: column {columns}.** With perfect play:",
        "💡 **Best: columns {columns}.** With perfect play:",
        len(best),
        columns=say.listing(best),
    )


def verdicts_line(say: Language, verdicts: Mapping[int, Verdict]) -> str:
    return dotted(*(say(_VERDICTS[v.result], column=c, moves=v.moves) for c, v in verdicts.items()))
