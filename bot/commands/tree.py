"""The command tree: the limit on commands, and syncing only when Discord's copy differs."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.sessions.throttle import Throttle
from bot.ui import refusals
from bot.ui.faults import DISCORD_ERRORS
from bot.ui.reply import Reply
from rules.errors import Refusal

log = logging.getLogger(__name__)

_COMMAND_KEYS = ("type", "name", "description", "options", "contexts", "integration_types")
_OPTION_KEYS = ("required", "choices", "value", "min_value", "max_value")


class Tree(app_commands.CommandTree[discord.Client]):
    throttle: Throttle

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        try:
            self.throttle.spend(interaction.user.id)
        except Refusal as refusal:
            with suppress(*DISCORD_ERRORS):
                await Reply(interaction).private(refusals.explain(refusal))
            return False
        return True

    async def sync_if_changed(self) -> None:
        assert self.client.application_id is not None
        # Raw, since discord.py's parsed commands do not give back all that was sent.
        theirs = await self.client.http.get_global_commands(self.client.application_id)
        ours = [command.to_dict(self) for command in self.get_commands()]
        if _comparable(ours) != _comparable(theirs):
            await self.sync()
            log.info("Synced %d commands.", len(ours))


def _comparable(commands: list[Any]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(value: Any) -> object:
    """Without what Discord adds to a command, or leaves out of it for being the default."""
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {key: value.get(key) for key in (*_COMMAND_KEYS, *_OPTION_KEYS)}
    return {
        key: _essence(item)
        for key, item in kept.items()
        if item is not None and item is not False and item != []
    }
