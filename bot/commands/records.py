"""/leaderboard, /stats, /history and /replay."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from bot.commands.topic import Topic, control, require_server
from bot.store import ladders, profiles, puzzles
from bot.store.ladders import Period
from bot.ui.records import history_screen, leaderboard_screen, replay_screen, stats_screen
from bot.ui.reply import Reply, player_of
from bot.ui.screen import Screen
from rules.games import Kind


class Records(Topic):
    @app_commands.command(description="Show this server's best players.")
    @app_commands.describe(game="Which game.", period="All time, this month or this week.")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: Literal["classic", "tiles"] = "classic",
        period: Literal["all", "month", "week"] = "all",
    ) -> None:
        async with self.answering(interaction) as reply:
            require_server(reply)
            await reply.public(await self._leaderboard(reply, Kind(game), Period(period), 0))

    @app_commands.command(description="Show a player's rating, record and streaks.")
    @app_commands.describe(player="Whose. The default is you.")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            user, now = _subject(reply, player), self.clock()
            by_game = {}
            for kind in Kind:
                found = await profiles.profile(
                    self.db, reply.guild_id, kind, user.id, reply.user_id, now
                )
                if found:
                    by_game[kind] = found
            levels = await profiles.levels_beaten(self.db, user.id)
            streak = await puzzles.streak(self.db, user.id, now.date())
            screen = await asyncio.to_thread(
                stats_screen, player_of(user), reply.player, by_game, levels, streak
            )
            await reply.public(screen)

    @app_commands.command(description="List a player's past games.")
    @app_commands.describe(player="Whose. The default is you.")
    async def history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await reply.public(await self._history(reply, _subject(reply, player).id, 0))

    @app_commands.command(description="Watch a past game, move by move.")
    @app_commands.describe(game="Its number in /history. The default is your last game.")
    async def replay(
        self, interaction: discord.Interaction, game: app_commands.Range[int, 1] | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            finished = await self.past_match(reply, game, None)
            await reply.public(await asyncio.to_thread(replay_screen, finished))

    @control("leaderboard")
    async def leaderboard_page(
        self, reply: Reply, owner: int, kind: Kind, period: Period, page: int
    ) -> None:
        await reply.turn_page(await self._leaderboard(reply, kind, period, page), owner)

    @control("history")
    async def history_page(self, reply: Reply, owner: int, player_id: int, page: int) -> None:
        await reply.turn_page(await self._history(reply, player_id, page), owner)

    async def _leaderboard(self, reply: Reply, kind: Kind, period: Period, page: int) -> Screen:
        board = await ladders.leaderboard(
            self.db, reply.guild_id, kind, period, page, reply.user_id, self.clock()
        )
        return leaderboard_screen(board, kind, period, reply.user_id)

    async def _history(self, reply: Reply, player_id: int, page: int) -> Screen:
        history = await profiles.history(self.db, reply.guild_id, player_id, page)
        return history_screen(history, player_id, reply.user_id)


def _subject(reply: Reply, player: discord.User | None) -> discord.User | discord.Member:
    if player and player.id != reply.user_id:
        require_server(reply)  # Games in DMs are nobody else's business.
    return player or reply.interaction.user
