"""The leaderboard, statistics, history and replays."""

from collections.abc import Mapping
from dataclasses import replace

from bot.store.ladders import Leaderboard, Period, Standing, Tally
from bot.store.profiles import History, PastGame, Profile
from bot.store.puzzles import Streak
from bot.store.records import MatchRecord
from bot.store.results import tally_of
from bot.ui import match_words
from bot.ui.board import board_view, classic_game
from bot.ui.markup import counted, dotted, escape, lines, listing, relative
from bot.ui.match_words import GAME_NAMES
from bot.ui.screen import CONTENT_LIMIT, Row, Screen, button, units
from bot.ui.table import as_text, public_view
from render.classic.animation import replay_picture
from render.classic.text_board import board_emoji
from render.standings.rating_chart import rating_chart
from render.tiles.replay import tiles_replay_picture
from rules.engine.levels import Level
from rules.games import Kind, TileGame, replay
from rules.match.state import Player
from rules.rating import GAMES_TO_ESTABLISH, OPPONENTS_TO_ESTABLISH

_PERIODS = {Period.ALL: "all time", Period.MONTH: "this month", Period.WEEK: "this week"}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}
_STARTERS = {Kind.CLASSIC: "/challenge", Kind.TILES: "/tiles"}
_PROVISIONAL = (
    f"? means provisional, until {GAMES_TO_ESTABLISH} rated games"
    f" against {OPPONENTS_TO_ESTABLISH} opponents"
)


def leaderboard_screen(board: Leaderboard, kind: Kind, period: Period, owner: int) -> Screen:
    title = f"🏆 **{GAME_NAMES[kind]} leaderboard**, {_PERIODS[period]}"
    if not board.rows:
        return Screen(lines(title, f"No rated games yet. Be the first, with `{_STARTERS[kind]}`."))
    own = board.own
    off_page = own if own and all(row.user_id != own.user_id for row in board.rows) else None
    is_provisional = any(row and not row.established for row in (*board.rows, own))
    footer = dotted(
        f"Page {board.page + 1} of {board.pages}",
        counted(board.players, "player"),
        None if period is Period.ALL else "by rating gained (UTC)",
        _PROVISIONAL if is_provisional else None,
    )
    content = lines(
        title,
        *(_row(row) + (" ◀" if row.user_id == owner else "") for row in board.rows),
        f"⋯\n{_row(off_page)} ◀" if off_page else None,
        f"-# {footer}",
    )
    return Screen(
        content, rows=[_pager(board.page, board.pages, "leaderboard", owner, kind, period)]
    )


def stats_screen(
    player: Player,
    caller: Player,
    profiles: Mapping[Kind, Profile],
    levels_beaten: Mapping[str, bool],
    puzzles: Streak,
) -> Screen:
    sections = [_profile(kind, profile, caller) for kind, profile in profiles.items()]
    content = lines(
        f"📊 **{escape(player.name)}**",
        *(sections or ["No rated games here yet."]),
        _best_level(levels_beaten),
        f"🧠 Daily puzzle streak: {puzzles.current} (best {puzzles.best})"
        if puzzles.best
        else None,
        f"-# {_PROVISIONAL}"
        if any(not p.standing.established for p in profiles.values())
        else None,
    )
    charts = [
        replace(
            rating_chart(player.name, profile.ratings, GAME_NAMES[kind]), filename=f"{kind}.png"
        )
        for kind, profile in profiles.items()
        if len(profile.ratings) > 1
    ]
    return Screen(content, charts)


def history_screen(history: History, player_id: int, owner: int) -> Screen:
    if history.name is None:
        return Screen("📜 No finished games here yet.")
    title = f"📜 **{escape(history.name)}'s games**"
    footer = (
        f"-# Page {history.page + 1} of {history.pages} · `/replay` and `/review` take a number"
    )
    content = lines(title, *(_past_game(game, brief=False) for game in history.games), footer)
    if units(content) > CONTENT_LIMIT:
        content = lines(title, *(_past_game(game, brief=True) for game in history.games), footer)
    return Screen(content, rows=[_pager(history.page, history.pages, "history", owner, player_id)])


def replay_screen(record: MatchRecord) -> Screen:
    match, game = record.match, record.match.game
    title = f"🎞️ **Game #{record.id}**: {' vs '.join(match_words.names(match))}"
    content = lines(title, match_words.result(match))
    if game.kind is Kind.CLASSIC:
        view = board_view(match)
        content = lines(content, f"Moves: {classic_game(match).moves}")
        return Screen(content, [replay_picture(view)], as_text=lambda _: board_emoji(view))
    earlier = replay(game.kind, game.setup, game.log)[:-1]
    views = [step.state.view(None) for step in earlier if isinstance(step, TileGame)]
    final, names = public_view(match), [player.name for player in match.players]
    picture = tiles_replay_picture([*views, final], names, no_result=not final.winners)
    return Screen(content, [picture], as_text=lambda room: as_text(final.table, "", room))


def _pager(page: int, pages: int, *target: object) -> Row:
    return [
        button("Previous", *target, page - 1, disabled=page == 0),
        button("Next", *target, page + 1, disabled=page + 1 >= pages),
    ]


def _record(tally: Tally) -> str:
    return f"{tally.wins}W {tally.losses}L {tally.draws}D"


def _rating(standing: Standing) -> str:
    return f"{standing.rating}{'' if standing.established else '?'}"


def _row(standing: Standing) -> str:
    # Not a Markdown list, which would renumber a shared place.
    place = f"`{standing.place}.`{_MEDALS.get(standing.place, '')}"
    gain = None if standing.gain is None else f"**{standing.gain:+d}**"
    return dotted(
        f"{place} **{escape(standing.name)}**", gain, _rating(standing), _record(standing.tally)
    )


def _profile(kind: Kind, profile: Profile, caller: Player) -> str:
    standing, rivalry = profile.standing, profile.against_caller
    later = "second" if kind is Kind.CLASSIC else "later"
    return lines(
        f"### {GAME_NAMES[kind]}",
        f"Rating **{_rating(standing)}** · place {standing.place:,} of {profile.players:,}",
        dotted(
            f"Record: {_record(standing.tally)}",
            f"Series won: {profile.series_won}" if kind is Kind.CLASSIC else None,
        ),
        f"Win streak: {profile.streak} (best {profile.best_streak})",
        f"Moving first: {_record(profile.as_first)}",
        f"Moving {later}: {_record(profile.as_later)}",
        f"Against {escape(caller.name)}: {_record(rivalry)}" if rivalry else None,
    )


def _best_level(levels_beaten: Mapping[str, bool]) -> str:
    beaten = [level for level in Level if level in levels_beaten]
    if not beaten:
        return ""
    best = f"🤖 Best computer level beaten: **{beaten[-1]}**"
    if not levels_beaten[beaten[-1]]:
        return best
    unaided = [level for level in beaten if not levels_beaten[level]]
    return f"{best} (with a hint{f'; {unaided[-1]} without' if unaided else ''})"


def _past_game(game: PastGame, brief: bool) -> str:
    tally = tally_of(game.places, 0) if game.places else None
    if tally is None:
        result = "No result"
    elif tally.wins:
        result = "**Won** with a hint" if game.hinted else "**Won**"
    else:
        result = "Drew" if tally.draws else "Lost"
    opponents = listing([escape(name) for name in game.opponents])
    if brief and len(game.opponents) > 1:
        opponents = counted(len(game.opponents), "player")
    change = "casual" if game.rating_change is None else f"{game.rating_change:+d}"
    return dotted(
        f"`#{game.id}` {result} vs {opponents}",
        "tiles" if game.kind is Kind.TILES else None,
        change if tally else None,
        relative(game.ended),
    )
