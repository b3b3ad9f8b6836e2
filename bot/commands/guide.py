"""/help and /rules."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from bot.commands.topic import Topic, control
from bot.ui.guide import HELP, rules_screen
from bot.ui.reply import Reply
from rules.games import Kind


class Guide(Topic):
    @app_commands.command(description="What this bot can do.")
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.private(HELP)

    @app_commands.command(description="How to play, with pictures.")
    @app_commands.describe(game="Which game. The default is the one running here.")
    async def rules(
        self, interaction: discord.Interaction, game: Literal["classic", "tiles"] | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            running = self.sessions.in_channel(reply.channel_id)
            kind = Kind(game or (running.match.game.kind if running else Kind.CLASSIC))
            await reply.private(await asyncio.to_thread(rules_screen, kind))

    @control("rules")
    async def other_rules(self, reply: Reply, kind: Kind) -> None:
        await reply.update(await asyncio.to_thread(rules_screen, kind))
