"""/privacy: a user's opt-outs, and the export and deletion of their data."""

import asyncio

import discord
from discord import app_commands

from bot.commands.topic import Topic, control
from bot.store import privacy as stored
from bot.ui import privacy as ui
from bot.ui.reply import Reply
from bot.ui.screen import Screen


class Privacy(Topic):
    @app_commands.command(description="Export or delete your data; turn challenges or pings off.")
    async def privacy(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.private(await self._panel(reply))

    @control("privacy")
    async def show_page(self, reply: Reply, page: str) -> None:
        await reply.update(ui.delete_question() if page == "delete" else await self._panel(reply))

    @control("opt")
    async def opt(self, reply: Reply, topic: stored.Topic, state: str) -> None:
        await stored.set_opt_out(self.db, reply.user_id, topic, opted_out=state == "off")
        await reply.update(await self._panel(reply))

    @control("export")
    async def export(self, reply: Reply) -> None:
        await reply.defer(thinking=True)
        data = await stored.export(self.db, reply.user_id)
        await reply.private(await asyncio.to_thread(ui.export_screen, data))

    @control("erase")
    async def erase(self, reply: Reply) -> None:
        await reply.defer()
        await reply.update(ui.deleted(await self.services.housekeeping.erase(reply.user_id)))

    async def _panel(self, reply: Reply) -> Screen:
        opt_outs = await stored.opt_outs(self.db, reply.user_id)
        return ui.privacy_screen(opt_outs, self.services.config.privacy_url)
