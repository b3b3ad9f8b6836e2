"""Registers the bot's commands with Discord, and leaves the application's others as they are."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.store import application
from bot.store.application import CommandKey
from bot.store.database import Database

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]
Commands = dict[CommandKey, dict[str, Any]]

USER_INSTALL_OFF = (
    "User Install is off, so games can start only where the bot is. For games in any chat, tick "
    "User Install on the Developer Portal's Installation page, then restart the bot."
)

_PATH = "/applications/{application_id}/commands"
_GUILD_INSTALL, _USER_INSTALL = 0, 1
_PRIVATE_CHANNEL = 2  # The context that only a user install reaches.
_SET_BY_DISCORD = ("id", "application_id", "version")
_COMPARED = (
    *("type", "name", "description", "options", "nsfw", "required", "choices", "value"),
    *("autocomplete", "min_value", "max_value", "min_length", "max_length"),
)
_COMPARED_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")


async def sync(tree: Tree, db: Database) -> None:
    """Write only if Discord's copy differs. Call `application.claim` first.

    Raises StorageUnavailable, or what a call to Discord raises.
    """
    if user_install_is_off(tree.client):
        log.info(USER_INSTALL_OFF)
    ours, theirs = await wanted(tree), await registered(tree.client)
    earlier = await application.commands(db)
    if not ours.keys() <= earlier:  # Before the write, so that a crash cannot disown a command.
        await application.save_commands(db, earlier | ours.keys())
    retired = earlier - ours.keys()
    if outdated(ours, theirs) or retired & theirs.keys():
        # The write replaces the whole list, and Discord refuses one that drops an Entry Point.
        others = [
            {field: value for field, value in command.items() if field not in _SET_BY_DISCORD}
            for key, command in theirs.items()
            if key not in ours and key not in retired
        ]
        await tree.client.http.request(_route("PUT", tree.client), json=[*ours.values(), *others])
        log.info("Synced %d commands, and kept %d that are not this bot's.", len(ours), len(others))
    if retired:
        await application.save_commands(db, ours.keys())


async def wanted(tree: Tree) -> Commands:
    """The tree's commands, translated, for the kinds of install that the application allows."""
    commands = [
        await command.get_translated_payload(tree, tree.translator)
        if tree.translator
        else command.to_dict(tree)
        for command in tree.get_commands()
    ]
    if user_install_is_off(tree.client):
        for command in commands:
            if _USER_INSTALL in (command["integration_types"] or ()):
                command["integration_types"] = [_GUILD_INSTALL]
            if _PRIVATE_CHANNEL in (command["contexts"] or ()):
                command["contexts"].remove(_PRIVATE_CHANNEL)
    return _by_key(commands)


async def registered(client: discord.Client) -> Commands:
    # Raw, since discord.py neither asks for the translations nor knows an Entry Point.
    query = {"with_localizations": "true"}
    return _by_key(await client.http.request(_route("GET", client), params=query))


def outdated(ours: Commands, theirs: Commands) -> list[CommandKey]:
    """Those of ours that Discord lacks, or has in another form."""
    return [key for key in ours if _essence(ours[key]) != _essence(theirs.get(key))]


def user_install_is_off(client: discord.Client) -> bool:
    app = client.application
    return bool(app and app.guild_integration_config and not app.user_integration_config)


def _route(method: str, client: discord.Client) -> Route:
    return Route(method, _PATH, application_id=client.application_id)


def _by_key(commands: Iterable[dict[str, Any]]) -> Commands:
    return {(int(command["type"]), command["name"]): command for command in commands}


def _essence(value: Any) -> object:
    """Without what Discord adds to a command, or leaves out of it for being the default."""
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    kept = {key: _essence(value.get(key)) for key in _COMPARED}
    kept |= {key: sorted(value.get(key) or ()) for key in _COMPARED_IN_ANY_ORDER}
    for key in ("name", "description"):
        translations = (value.get(f"{key}_localizations") or {}).items()
        kept[f"{key}_localizations"] = sorted(t for t in translations if t[1] != value.get(key))
    if (needed := value.get("default_member_permissions")) is not None:
        kept["default_member_permissions"] = int(needed)  # Sent as a number, returned as text.
    return {k: item for k, item in kept.items() if item is not False and item not in (None, "", [])}
