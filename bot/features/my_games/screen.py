"""The list of a player's games in play."""

from bot.chat.markup import dotted, lines, link, name_of, relative, small
from bot.chat.screen import Screen, button
from bot.store.records import MatchRecord
from render.common.language import Language

_ROWS = 5  # Each may hold three names of 32 escaped characters, and a link.


def games_screen(
    say: Language, user_id: int, games: list[MatchRecord], page: int, by_dm: bool
) -> Screen:
    def waits_for_user(game: MatchRecord) -> bool:
        return game.match.to_move == game.match.seat_of(user_id)

    games = sorted(games, key=lambda game: (not waits_for_user(game), game.match.deadline))
    pages = max(1, -(-len(games) // _ROWS))
    page = min(max(page, 0), pages - 1)
    shown, parts = games[page * _ROWS :][:_ROWS], []
    for heading, is_users in ((say("Your turn"), True), (say("Their turn"), False)):
        if rows := [_row(say, user_id, g) for g in shown if waits_for_user(g) is is_users]:
            parts += [f"**{heading}**", *rows]
    if by_dm:
        note, switch = (
            say("Slow games call you by DM."),
            button(say("Stop these DMs"), "dms", "off"),
        )
    else:
        note, switch = "", button(say("DM me in slow games"), "dms", "on")
    paging = [
        button(say("Previous"), "games", page - 1, disabled=page == 0),
        button(say("Next"), "games", page + 1, disabled=page == pages - 1),
    ]
    listing = lines(*parts) or say("You have no game in play. Start one with `/challenge`.")
    return Screen(lines(listing, small(note)), rows=[paging if pages > 1 else [], [switch]])


def _row(say: Language, user_id: int, game: MatchRecord) -> str:
    match, turn = game.match, game.match.turn
    others = say.listing(name_of(say, player) for player in match.players if player.id != user_id)
    # A turn with no clock ends at the idle limit. One that is not shown yet has no end.
    deadline = turn.displayed_deadline or (match.deadline if turn.shown else None)
    time = f"⏱️ {relative(deadline)}" if deadline else None
    return f"- {dotted(others, time, link(game.place, game.delivery.message_id))}"
