"""The private messages of a tile game: the turn panel, and a seat's missions."""

from discord import ButtonStyle

from bot.chat.markup import lines, relative, small
from bot.chat.screen import Screen, button
from bot.features.play import words
from bot.games.tiles.draft import Draft
from bot.games.tiles.panel_controls import Controls
from bot.games.tiles.table import as_text, last_placed, recent_turns, scores
from bot.games.tiles.turn_words import completed_words, turn_words
from render.common.language import N_, Language
from render.tiles.labels import cell_labels
from render.tiles.panel import missions_picture, panel_picture
from render.tiles.text import tile_emoji, tile_words
from render.tiles.words import mission_name, own_missions
from rules.match.state import Match
from rules.tiles.pieces import Icon
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView, preview

_POWERS = {
    Icon.WILD: N_("🌈 **Four-colour dot**: choose its colour. Left alone, it stays blank."),
    Icon.ROTATE: N_("🔄 **Rotate**: after placing, you may turn another tile."),
    Icon.CROSS: N_("➕ **Cross**: you may place this tile on top of another."),
    Icon.MINUS: N_("➖ **Minus**: after placing, you may remove another tile."),
}
# By whether it covers a tile, and whether it scores.
_FORECASTS = {
    (False, False): N_("In cell {label}, this move completes nothing."),
    (False, True): N_("In cell {label}, this move completes {missions} ✅"),
    (True, False): N_("On top of tile {label}, this move completes nothing."),
    (True, True): N_("On top of tile {label}, this move completes {missions} ✅"),
}


def panel_screen(
    say: Language, match_id: int, match: Match, view: SeatView, draft: Draft, remark: str = ""
) -> Screen:
    """`match` is read only for what is public: names, the position and the clock."""
    tile, move = draft.tile(view), draft.move(view)
    table, report = preview(view, move) if move else (view.table, None)
    named, deadline = words.names(say, match), match.turn.displayed_deadline
    # On a phone, the panel has pushed the table's own message out of sight.
    news = lines(*recent_turns(say, view, named), scores(say, view, named)).splitlines()
    content = lines(
        remark,
        *map(small, news),
        _missions(say, view),
        _hand(say, view, draft),
        tile.icon and say(_POWERS[tile.icon]),
        _forecast(say, view, report),
        say("⏱️ Time runs out {time}", time=relative(deadline)) if deadline else None,
    )
    # Letters hide part of each dot, so they show only while a menu of tiles waits for a choice.
    may_cover = tile.icon is Icon.CROSS and not (report and report.covered)
    letters = may_cover or bool(draft.targets(view) and not draft.target)
    picture = panel_picture(say, view, pick=draft.pick, turn=draft.turn, move=move, letters=letters)
    rows = Controls(say, match_id, match.position, view, draft).rows()
    key = _preview_key(say, view, report) if report else last_placed(say, view)
    above = lines(tile_emoji(tile), key)
    return Screen(
        content, [picture], rows, lambda room: as_text(say, table, above, room, view.table)
    )


def missions_screen(say: Language, view: SeatView) -> Screen:
    return Screen(_missions(say, view), [missions_picture(say, view)], as_text=lambda _: "")


def played_screen(
    say: Language, match_id: int, match: Match, view: SeatView, report: TurnReport
) -> Screen:
    """What the panel becomes. Its `Play` saves scrolling back to the table."""
    played = turn_words(say, words.names(say, match)[report.seat], report)
    if view.is_over:
        return Screen(f"{played} {say('The game is over.')}")
    row = [button(say("Play"), "play", match_id, style=ButtonStyle.primary)]
    return Screen(lines(played, _missions(say, view)), rows=[row])


def _hand(say: Language, view: SeatView, draft: Draft) -> str:
    dots = tile_words(say, draft.tile(view))
    if len(view.hand) == 1:
        return say("Your tile: {dots}", dots=dots)
    other = tile_words(say, view.hand[2 - draft.pick])
    return say("Your tile: {dots} (other: {other})", dots=dots, other=other)


def _missions(say: Language, view: SeatView) -> str:
    if view.younger:
        return say("Make a row, a square or an L of four dots in any one colour.")
    held = say.listing(f"**{mission_name(say, mission)}**" for mission in own_missions(view))
    if not held:
        return say("You hold no missions: the pile is empty.")
    return say("Your missions: {missions}", missions=held)


def _forecast(say: Language, view: SeatView, report: TurnReport | None) -> str:
    if report is None:
        return say("Choose a numbered cell. **Turn** spins your tile.")
    label, missions = cell_labels(view.table)[report.cell], completed_words(say, report)
    forecast = say(_FORECASTS[report.covered, bool(missions)], label=label, missions=missions)
    return lines(forecast, say("Nothing happens until you press **Confirm**."))


def _preview_key(say: Language, view: SeatView, report: TurnReport) -> str:
    labels = cell_labels(view.table)
    message, target = N_("Preview: your tile is at {label}."), report.rotated or report.removed
    if report.rotated:
        message = N_("Preview: your tile is at {label} and {other} is rotated.")
    elif report.removed:
        message = N_("Preview: your tile is at {label} and {other} is removed.")
    return say(message, label=labels[report.cell], other=target and labels[target[0]])
