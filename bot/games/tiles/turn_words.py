"""What a player did on their turn, in one sentence."""

from render.common.language import N_, Language
from render.tiles.text import tile_words
from render.tiles.words import colour_name, mission_name
from rules.tiles.turn import TurnReport

# Each as it is, and where it scored.
_PLACED = (
    N_("{player} placed a tile ({dots})."),
    N_("{player} placed a tile ({dots}) and completed {missions}."),
)
_COVERED = (
    N_("{player} placed a tile ({dots}) on top of another."),
    N_("{player} placed a tile ({dots}) on top of another and completed {missions}."),
)
_COLOURED = (
    N_("{player} placed a tile ({dots}) and made its four-colour dot {colour}."),
    N_(
        "{player} placed a tile ({dots}), made its four-colour dot {colour} and completed"
        " {missions}."
    ),
)
_REMOVED = (
    N_("{player} placed a tile ({dots}) and removed a tile ({removed})."),
    N_("{player} placed a tile ({dots}), removed a tile ({removed}) and completed {missions}."),
)
_ROTATED = (
    N_("{player} placed a tile ({dots}) and rotated another {how_far}."),
    N_("{player} placed a tile ({dots}), rotated another {how_far} and completed {missions}."),
)
_HOW_FAR = {1: N_("a quarter turn right"), 2: N_("a half turn"), 3: N_("a quarter turn left")}


def turn_words(say: Language, player: str, report: TurnReport) -> str:
    forms, facts = _COVERED if report.covered else _PLACED, {}
    if report.wild:
        forms, facts = _COLOURED, {"colour": colour_name(say, report.wild)}
    elif report.removed:
        forms, facts = _REMOVED, {"removed": tile_words(say, report.removed[1])}
    elif report.rotated:
        forms, facts = _ROTATED, {"how_far": say(_HOW_FAR[report.rotated[1]])}
    dots, missions = tile_words(say, report.tile), completed_words(say, report)
    return say(forms[bool(missions)], player=player, dots=dots, missions=missions, **facts)


def completed_words(say: Language, report: TurnReport) -> str:
    return say.listing(f"**{mission_name(say, done.mission)}**" for done in report.completed)
