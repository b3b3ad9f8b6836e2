"""Runs the real `python -m bot` against the stand-in, as an operator would."""

import asyncio
import json
import os
import signal
import sys
import time
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

from tests.process.forks import Fork
from tests.process.standin.server import TOKEN, open_stand_in
from tests.process.waiting import until

_PROJECT = Path(__file__).parents[2]


class Process:
    def __init__(self, child, log):
        self._child, self._log = child, log
        self.id = child.pid

    @property
    def output(self):
        return self._log.read_text()

    def signal(self, number):
        # Not through asyncio, which may reap the child here and then lose its exit code.
        if not self.has_ended:
            with suppress(ProcessLookupError):
                os.kill(self._child.pid, number)

    def crash(self):
        self.signal(signal.SIGKILL)

    @property
    def has_ended(self):
        return self._child.returncode is not None

    async def says(self, words, times=1):
        def has_said():
            has_ended, output = self.has_ended, self.output
            assert output.count(words) >= times or not has_ended, f"It ended:\n{output}"
            return output.count(words) >= times

        await until(has_said, lambda: f"{words!r} in:\n{self.output}")

    async def exit_code(self):
        await until(lambda: self.has_ended, lambda: f"the end of:\n{self.output}")
        return self._child.returncode

    async def kill(self):
        self.crash()
        await self.exit_code()


class Host:
    """A machine with one database."""

    def __init__(self, folder, discord):
        self.discord, self.database = discord, folder / "bot.db"
        self.processes = []
        self.prelude = None  # Python to run first, to shorten a wait that has no setting.
        self.forks = False  # Start each process with its imports already done.
        self._folder = folder
        self._numbers = count()

    def set_clock(self, timestamp):
        """The bot's own, for the processes that start from now on."""
        self.prelude = (
            "import datetime, discord.utils as u; real = u.utcnow;"
            f"u.utcnow = lambda: real() + datetime.timedelta(seconds={timestamp - time.time()})"
        )

    async def launch(self, *arguments, name="api", **settings):
        """`name` marks the process's calls. A setting is given as `section__key`."""
        settings = {
            "discord__token": TOKEN,
            "limits__commands_per_minute": 100_000,
            "logging__level": "debug",
            **settings,
            "discord__api_url": f"{self.discord.url}/{name}/v10",
            "discord__gateway_url": self.discord.gateway.url,
            "storage__path": str(self.database),
        }
        config = self._folder / f"{next(self._numbers)}.toml"
        lines = (f"{key.replace('__', '.')} = {json.dumps(v)}" for key, v in settings.items())
        config.write_text("\n".join(lines))
        log = config.with_suffix(".log")
        arguments = *map(str, arguments), "--config", str(config)
        child = Fork(arguments, log) if self.forks else await self._execute(arguments, log)
        self.processes.append(Process(child, log))
        return self.processes[-1]

    async def _execute(self, arguments, log):
        main = "import runpy; runpy.run_module('bot', run_name='__main__')"
        program = ("-c", f"{self.prelude}; {main}") if self.prelude else ("-m", "bot")
        with log.open("w") as output:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, *program, *arguments),
                stdout=output,
                stderr=output,
                cwd=_PROJECT,
                env=os.environ | {"DISCORD_TOKEN": ""},  # A developer's own would win.
            )

    async def connect(self, *arguments, **settings):
        """Start the bot, and wait until it can take new games."""
        process = await self.launch("run", *arguments, **settings)
        await process.says("has connected to Gateway")
        return process

    async def run(self, *arguments, **settings):
        """The same, and until it has resumed the old ones, which takes a second more."""
        process = await self.connect(*arguments, **settings)
        await process.says(" is ready.")
        return process


@asynccontextmanager
async def open_host(folder):
    """Fails if a process prints a token or a traceback."""
    async with open_stand_in() as discord:
        host = Host(folder, discord)
        try:
            yield host
        except BaseException as error:
            error.add_note("\n".join(process.output for process in host.processes[-2:]))
            raise
        finally:
            for process in host.processes:
                await process.kill()
    for process in host.processes:
        for forbidden in (TOKEN, "interaction-secret", "Traceback"):
            assert forbidden not in process.output, process.output
