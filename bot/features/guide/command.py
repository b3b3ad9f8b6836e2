"""/help and /rules."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.markup import lines
from bot.chat.reply import Reply
from bot.chat.screen import Screen, button
from bot.features.feature import Feature, control
from bot.features.services import Services
from render.common.language import N_, Language

_HELP = N_("""\
`/rules` explains each game.
### During a game
`/board` brings it back to the bottom. `/resign` gives it up.
### Afterwards
`/leaderboard`, `/stats` and `/history` show who is on top.
`/replay` animates a game, and `/review` shows where it was won.
### Also
`/privacy`: your data, and turning challenges or pings off.
`/stop` and `/settings` are for moderators.
-# Not affiliated with Hasbro.""")


class Guide(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.offer_games(self.rules)

    @app_commands.command(description=N_("What this bot can do."))
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            say = reply.say
            games = (say(face.help) for face in self.faces.values())
            await reply.private(lines(f"## {say('Four in a Row')}", *games, say(_HELP)))

    @app_commands.command(description=N_("How to play, with pictures."))
    @app_commands.describe(game=N_("Which game. The default is the one running here."))
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with self.answering(interaction) as reply:
            running = self.sessions.in_channel(reply.channel_id)
            kind = game or (running.match.game.kind if running else next(iter(self.faces)))
            await reply.private(await self._page(reply.say, kind))

    @control("rules")
    async def other_rules(self, reply: Reply, kind: str) -> None:
        await reply.update(await self._page(reply.say, kind))

    async def _page(self, say: Language, kind: str) -> Screen:
        others = [
            button(say("{game} rules", game=say(face.name)), "rules", other)
            for other, face in self.faces.items()
            if other != kind
        ]
        return replace(await asyncio.to_thread(self.faces[kind].rules_page, say), rows=[others])
