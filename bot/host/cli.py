"""The `fourinarow` command. Operators' mistakes end in one line, never in a traceback."""

import argparse
import asyncio
import base64
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import discord

from bot.chat.permissions import NEEDED
from bot.config import KEYS, MOST_SHARDS, TOKEN_HELP, Config, ConfigError, Key, load_config
from bot.host.runner import DiscordUnreachable, run
from bot.store import files
from bot.store.errors import DatabaseUnusable
from bot.store.shard_lock import ShardsTaken
from rules import IllegalMove
from rules.classic.board import COLUMNS, Board
from rules.engine import analyse
from rules.engine.scores import moves_to_end

EXIT_FAILED = 1
EXIT_WRONG_INPUT = 2
"""Starting again cannot help, so the systemd unit does not."""
EXIT_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console has every letter.
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except (ConfigError, IllegalMove) as error:
        _complain(error)
        return EXIT_WRONG_INPUT
    except (DatabaseUnusable, ShardsTaken, DiscordUnreachable) as error:
        _complain(error)
        return EXIT_FAILED
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    return 0


def _complain(cause: object) -> None:
    # A complaint may repeat an argument, and people do try `fourinarow run TOKEN`.
    print(re.sub(r"[\w-]{20,}\.[\w-]+\.[\w-]{20,}", "[token]", str(cause)), file=sys.stderr)


def _run(options: argparse.Namespace) -> None:
    config = load_config(options.config)
    count = options.shard_count or config.shard_count
    if options.shards:
        if count is None:
            raise ConfigError(
                "--shards needs the total: add --shard-count or [discord] shard_count."
            )
        if options.shards[-1] >= count:
            raise ConfigError(f"--shards must be from 0 to {count - 1} with {count} in all.")
    run(replace(config, shard_count=count, shard_ids=options.shards))


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise ConfigError('The demo is not installed. In the project, run: pip install ".[demo]"')
    from bot.host.demo.launch import run_demo

    run_demo(options.port, open_browser=not options.no_browser)


def _invite(options: argparse.Namespace) -> None:
    client_id = options.client_id or _application_id(load_config(options.config).token)
    if client_id is None:
        raise ConfigError(
            "The link needs the bot's token, or --client-id with the Application ID from "
            "https://discord.com/developers/applications."
        )
    print(discord.utils.oauth_url(client_id, permissions=NEEDED))


def _application_id(token: str | None) -> int | None:
    """A bot's token starts with its id in base64, which is also its application's."""
    try:
        digits = base64.urlsafe_b64decode((token or "").partition(".")[0] + "==")
    except ValueError:
        return None
    return int(digits) if re.fullmatch(rb"\d{15,20}", digits) else None


def _check(options: argparse.Namespace) -> None:
    config = load_config(options.config)
    for key in KEYS:
        print(f"{key!s:<32}{_describe(config, key)}")
    print()
    schema = asyncio.run(files.inspect(config.database))
    nearest = next(place for place in config.database.parents if os.path.lexists(place))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise DatabaseUnusable(f"Cannot write in {nearest}. Fix that, or change [storage] path.")
    if not schema:
        print("There is no database yet; `fourinarow run` creates it.")
    else:
        print(f"The database is sound (schema {schema}).")
    if config.token is None:
        print(f"There is no token yet. {TOKEN_HELP}")
    elif _application_id(config.token) is None:
        print(f"The token does not look like a bot's. {TOKEN_HELP}")


def _describe(config: Config, key: Key) -> str:
    value = getattr(config, key.field)
    if value is None:
        return "not set"
    if key.field == "token":
        return "set (hidden)"
    if isinstance(value, timedelta):
        unit = timedelta(hours=1) if key.name.endswith("_hours") else timedelta(minutes=1)
        return f"{value / unit:g}"
    return str(value)


def _backup(options: argparse.Namespace) -> None:
    database = load_config(options.config).database
    asyncio.run(files.backup(database, options.file))
    print(f"Copied {database} to {options.file}.")
    print(
        f"To restore it: stop the bot, remove {database.name} with its -wal and -shm files, "
        "and put the copy in its place."
    )


def _solve(options: argparse.Namespace) -> None:
    board = Board.from_moves(options.moves.strip())
    players = ("The first player", "The second player")
    if board.is_over:
        print("It is a draw." if board.winner is None else f"{players[board.winner]} has won.")
        return
    print(f"{players[board.to_move]} is to move.", flush=True)
    scores = analyse(board)
    print("Column  Score  With perfect play")
    for column in COLUMNS:
        if (score := scores.get(column)) is None:
            print(f"{column:>6}      -  full")
            continue
        verdict = f"{'win' if score > 0 else 'loss'} in {moves_to_end(board, score)}"
        best = " (best)" if score == max(scores.values()) else ""
        print(f"{column:>6}  {score:>5}  {verdict if score else 'draw'}{best}")


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def _shards(text: str) -> tuple[int, ...]:
    shards: set[int] = set()
    for part in text.replace(" ", "").split(","):
        ends = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None
        if not span:
            raise argparse.ArgumentTypeError("must be like 0-3, 5 or 0-1,6-7")
        shards.update(span)
    return tuple(sorted(shards))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{self.prog}: {message} (see {self.prog} --help)")
        self.exit(EXIT_WRONG_INPUT)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="fourinarow", description="Four in a Row for Discord.")
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('four-in-a-row-bot')}"
    )
    parser.set_defaults(command=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(
        name: str, command: Callable[[argparse.Namespace], None], does: str, *, config: bool = True
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=does)
        added.set_defaults(command=command)
        if config:
            added.add_argument("--config", metavar="FILE", help="default: config.toml, if present")
        return added

    command = add("run", _run, "Connect to Discord and serve games.")
    command.add_argument(
        "--shards", type=_shards, metavar="RANGE", help="serve only these shards, such as 0-3"
    )
    command.add_argument(
        "--shard-count", type=_number(1, MOST_SHARDS), metavar="N", help="shards in all processes"
    )

    command = add("demo", _demo, "Play in a simulated server. Needs no token.", config=False)
    command.add_argument(
        "--port", type=_number(0, 65535), default=0, metavar="N", help="default: any free one"
    )
    command.add_argument("--no-browser", action="store_true", help="only print the address")

    command = add("invite", _invite, "Print the link that adds the bot to a server.")
    command.add_argument(
        "--client-id",
        type=_number(1, 2**64 - 1),
        metavar="ID",
        help="the Application ID; default: read from the token",
    )

    add("check", _check, "Check the settings and the database, offline.")

    command = add("backup", _backup, "Copy the database, even while the bot runs.")
    command.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")

    command = add("solve", _solve, "Print the exact value of each column.", config=False)
    command.add_argument(
        "moves", nargs="?", default="", metavar="MOVES", help="the columns played, such as 4453"
    )
    return parser
