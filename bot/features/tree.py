"""The command tree: the limit on commands, and syncing only when Discord's copy differs."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.refusals import explain
from bot.chat.reply import Reply
from bot.features.feature import tell
from bot.sessions.throttle import Throttle
from rules.errors import Refusal

log = logging.getLogger(__name__)

_COMPARED = (
    *("type", "name", "description", "options", "nsfw", "required", "choices", "value"),
    *("autocomplete", "min_value", "max_value", "min_length", "max_length"),
)
_COMPARED_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")


class Tree(app_commands.CommandTree[discord.Client]):
    throttle: Throttle

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        try:
            self.throttle.spend(interaction.user.id)
        except Refusal as refusal:
            reply = Reply(interaction)
            await tell(reply, explain(refusal, reply.say))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandInvokeError):  # The command has apologised.
            await super().on_error(interaction, error)
            return
        # It never ran: after an upgrade, a client may still offer the commands of before.
        log.warning("A command did not match this release (%s).", type(error).__name__)
        reply = Reply(interaction)
        say = reply.say
        await tell(
            reply, say("That command has changed. Close and reopen Discord, then try again.")
        )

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
    kept = {key: value.get(key) for key in _COMPARED}
    kept |= {key: sorted(value.get(key) or ()) for key in _COMPARED_IN_ANY_ORDER}
    if (needed := value.get("default_member_permissions")) is not None:
        kept["default_member_permissions"] = int(needed)  # Sent as a number, returned as text.
    return {
        key: _essence(item)
        for key, item in kept.items()
        if item is not None and item is not False and item != []
    }
