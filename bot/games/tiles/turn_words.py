"""What players did on their turns, where it was more than placing a tile."""

from collections.abc import Sequence

from render.common.language import Language
from render.tiles.words import mission_name
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView


def recent_deeds(say: Language, view: SeatView, named: Sequence[str]) -> str:
    """Since the mover's own turn, as computers move too fast to follow."""
    recent = view.history[-(view.players - len(view.dropped) - 1) :]
    return " ".join(filter(None, (deed(say, named[turn.seat], turn) for turn in recent)))


def deed(say: Language, player: str, report: TurnReport) -> str:
    """Only what matters most. The picture and its alt text have the rest."""
    if report.completed:
        missions = completed_words(say, report)
        return say("{player} completed {missions}.", player=player, missions=missions)
    if report.removed:
        return say("{player} removed a tile.", player=player)
    if report.rotated:
        return say("{player} rotated a tile.", player=player)
    return say("{player} covered a tile.", player=player) if report.covered else ""


def completed_words(say: Language, report: TurnReport) -> str:
    return say.listing(f"**{mission_name(say, done.mission)}**" for done in report.completed)
