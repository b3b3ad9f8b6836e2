"""`fourinarow doctor`: what only Discord can tell. It reads, and never opens the gateway."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

import discord
from discord.ext import commands

from bot import command_sync
from bot.app import create_bot
from bot.chat.permissions import NEEDED
from bot.config import TOKEN_HELP, Config, ConfigError
from bot.host import links
from bot.host.runner import reaching_discord
from bot.store import application
from bot.store.errors import DatabaseUnusable

_MOST_SERVERS_UNVERIFIED = 100
_TIME_TO_VERIFY = 75


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


Finding = tuple[Verdict, str]


def doctor(config: Config) -> bool:
    """Print the findings, and give whether all is well. Raises DiscordUnreachable."""
    return asyncio.run(_report(config))


async def _report(config: Config) -> bool:
    problems = 0
    async for verdict, text in _examine(config):
        print(f"{verdict:<8}{text}", flush=True)
        problems += verdict is Verdict.PROBLEM
    print(f"\nProblems: {problems}." if problems else "\nAll is well.")
    return not problems


async def _examine(config: Config) -> AsyncIterator[Finding]:
    if config.token is None:
        yield Verdict.PROBLEM, f"There is no token. {TOKEN_HELP}"
        return
    with tempfile.TemporaryDirectory() as folder:
        idle = replace(config, database=Path(folder, "db"), monitoring_port=None)
        client = create_bot(replace(idle, shard_count=2, shard_ids=(1,)))
        assert isinstance(client, commands.AutoShardedBot)
        try:
            async with reaching_discord(client, config):
                await client.login(config.token)
                assert client.user and client.application
                app = client.application
                yield Verdict.OK, f"The token is for {client.user.name}: {links.PORTAL}/{app.id}"
                for finding in _settings(app):
                    yield finding
                yield await _database(config.database, app.id)
                yield await _commands(client.tree)
                async for finding in _servers(client, client.user, app.id):
                    yield finding
        except ConfigError as refused:
            yield Verdict.PROBLEM, str(refused)


def _settings(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        fix = "On the General Information page, empty Interactions Endpoint URL and save."
        yield Verdict.PROBLEM, f"Commands and presses go to another address. {fix}"
    if app.bot_require_code_grant:
        fix = "On the Bot page, turn off Requires OAuth2 Code Grant."
        yield Verdict.PROBLEM, f"The invite link cannot add the bot. {fix}"
    yield _guild_install(app)
    if app.user_integration_config:
        link = links.for_account(app.id)
        yield Verdict.OK, f"User Install is on. Add the app to an account: {link}"
    else:
        yield Verdict.NOTE, command_sync.USER_INSTALL_OFF


def _guild_install(app: discord.AppInfo) -> Finding:
    if app.guild_integration_config is None:
        fix = "On the Installation page, tick Guild Install."
        return Verdict.PROBLEM, f"No server can add the bot. {fix}"
    where = "On the Installation page, under Default Install Settings for Guild Install, add"
    if defaults := app.guild_integration_config.oauth2_install_params:
        if "bot" not in defaults.scopes:
            fix = f"{where} the scope bot, with {_names(NEEDED.value)}."
            return Verdict.PROBLEM, f"Add App installs the commands without the bot. {fix}"
        if lacking := _lacking(defaults.permissions):
            return Verdict.PROBLEM, f"Add App asks for too little. {where} {_names(lacking)}."
    return Verdict.OK, f"Guild Install is on. Add the bot to a server: {links.for_server(app.id)}"


async def _database(path: Path, application_id: int) -> Finding:
    try:
        owner = await application.owner(path)
    except DatabaseUnusable as error:
        return Verdict.PROBLEM, str(error)
    if owner is not None and owner != application_id:
        return Verdict.PROBLEM, application.wrong_owner(path, owner, application_id)
    return Verdict.OK, f"No other application has a claim on {path}."


async def _commands(tree: command_sync.Tree) -> Finding:
    ours, theirs = await command_sync.wanted(tree), await command_sync.registered(tree.client)
    if outdated := command_sync.outdated(ours, theirs):
        names = ", ".join(name for _, name in outdated)
        fix = "Start or restart `fourinarow run`, which registers them."
        return Verdict.PROBLEM, f"Discord lacks these commands, or has another form: {names}. {fix}"
    return Verdict.OK, f"Discord has all {len(ours)} commands."


async def _servers(
    client: discord.Client, me: discord.ClientUser, application_id: int
) -> AsyncIterator[Finding]:
    count = 0
    async for listed in client.fetch_guilds(limit=None, with_counts=False):
        count += 1
        name = f"Server {listed.name!r}"
        try:
            guild = await client.fetch_guild(listed.id, with_counts=False)
            member, channels = await guild.fetch_member(me.id), await guild.fetch_channels()
        except discord.HTTPException as error:
            yield Verdict.PROBLEM, f"{name} could not be read (HTTP {error.status}). Try again."
            continue
        verdict, text = _rights(member, [c for c in channels if isinstance(c, discord.TextChannel)])
        yield verdict, f"{name}: {text}"
        if guild.mfa_level is discord.MFALevel.require_2fa:
            fix = "the application's owner turns on 2FA in User Settings > My Account."
            yield (
                Verdict.NOTE,
                f"{name} requires 2FA, so Manage Messages and Roles work only if {fix}",
            )
    if not count:
        yield Verdict.PROBLEM, f"The bot is on no server. Open {links.for_server(application_id)}"
    elif count >= _TIME_TO_VERIFY and not me.public_flags.verified_bot:
        yield (
            Verdict.PROBLEM if count >= _MOST_SERVERS_UNVERIFIED else Verdict.NOTE,
            f"The bot is on {count} servers, and cannot pass {_MOST_SERVERS_UNVERIFIED} until it "
            "is verified. Open the Developer Portal's App Verification page.",
        )


def _rights(me: discord.Member, channels: list[discord.TextChannel]) -> Finding:
    """One channel with every right will do, since servers keep bots out of some on purpose."""
    lacking = {channel: _lacking(channel.permissions_for(me)) for channel in channels}
    if complete := sum(not rights for rights in lacking.values()):
        return Verdict.OK, f"every permission in {complete} of {len(channels)} text channels."
    if withheld := _lacking(me.guild_permissions):
        fix = "In Server Settings > Roles, choose the bot's role and turn that on in Permissions."
        return Verdict.PROBLEM, f"the bot lacks {_names(withheld)}. {fix}"
    if not channels:
        return Verdict.NOTE, "it has no text channel."
    best = min(channels, key=lambda channel: lacking[channel].bit_count())
    return Verdict.PROBLEM, (
        f"every text channel denies the bot something. In #{best.name}, open Edit Channel > "
        f"Permissions, add the bot and allow {_names(lacking[best])}."
    )


def _lacking(granted: discord.Permissions) -> int:
    return 0 if granted.administrator else NEEDED.value & ~granted.value


def _names(permissions: int) -> str:
    flags = (flag for flag, is_on in discord.Permissions(permissions) if is_on)
    words = ", ".join(flags).replace("read_messages", "view_channels").replace("_", " ")
    return words.title().replace(" In ", " in ")
