"""/leaderboard."""

import discord
from discord import app_commands

from bot.chat.face import Face
from bot.chat.markup import dotted, lines, name_of, small
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.translation import choices
from bot.features.feature import Feature, control, require_server
from bot.features.records.pages import page_number, pager, provisional_note, rating, record
from bot.features.services import Services
from bot.store import ladders
from bot.store.ladders import Period, Standing
from render.common.language import N_, Language
from rules.match.state import Player

_PERIODS = choices({Period.ALL: N_("all"), Period.MONTH: N_("month"), Period.WEEK: N_("week")})
_TITLES = {
    Period.ALL: N_("🏆 **{game} leaderboard**, all time"),
    Period.MONTH: N_("🏆 **{game} leaderboard**, this month"),
    Period.WEEK: N_("🏆 **{game} leaderboard**, this week"),
}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}


class Leaderboard(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.offer_games(self.leaderboard)

    @app_commands.command(description=N_("Show this server's best players."))
    @app_commands.describe(game=N_("Which game."), period=N_("All time, this month or this week."))
    @app_commands.choices(period=_PERIODS)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(
        self, interaction: discord.Interaction, game: str | None = None, period: str = "all"
    ) -> None:
        async with self.answering(interaction) as reply:
            require_server(reply)
            kind = game or next(iter(self.faces))
            await reply.public(await self._page(reply.say_aloud, reply, kind, Period(period), 0))

    @control("leaderboard")
    async def turn_page(
        self, reply: Reply, owner: int, kind: str, period: Period, page: int
    ) -> None:
        say = reply.say_on_page(owner)
        await reply.turn_page(await self._page(say, reply, kind, period, page), owner)

    async def _page(
        self, say: Language, reply: Reply, kind: str, period: Period, page: int
    ) -> Screen:
        board = await ladders.leaderboard(
            self.db, reply.guild_id, kind, period, page, reply.user_id, self.clock()
        )
        return _screen(say, self.faces[kind], board, period, reply.user_id)


def _screen(
    say: Language, face: Face, board: ladders.Leaderboard, period: Period, owner: int
) -> Screen:
    title = say(_TITLES[period], game=say(face.name))
    if not board.rows:
        empty = say("No rated games yet. Be the first, with `{command}`.", command=face.starter)
        return Screen(lines(title, empty))
    own = board.own
    off_page = own if own and all(row.user_id != own.user_id for row in board.rows) else None
    is_provisional = any(row and not row.established for row in (*board.rows, own))
    content = lines(
        title,
        *(_row(say, row) + (" ◀" if row.user_id == owner else "") for row in board.rows),
        f"⋯\n{_row(say, off_page)} ◀" if off_page else None,
        small(
            page_number(say, board.page, board.pages),
            say.plural("{count} player", "{count} players", board.players),
            None if period is Period.ALL else say("by rating gained (UTC)"),
            provisional_note(say) if is_provisional else None,
        ),
    )
    target = "leaderboard", owner, face.rules.kind, period
    return Screen(content, rows=[pager(say, board.page, board.pages, *target)])


def _row(say: Language, standing: Standing) -> str:
    # Not a Markdown list, which would renumber a shared place.
    place = f"`{standing.place}.`{_MEDALS.get(standing.place, '')}"
    name = name_of(say, Player(standing.user_id, standing.name))
    gain = None if standing.gain is None else f"**{standing.gain:+d}**"
    return dotted(f"{place} **{name}**", gain, rating(standing), record(say, standing.tally))
