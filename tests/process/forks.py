"""The real bot, forked from a process that has done its imports, which are most of a start."""

import multiprocessing
import os
import runpy
import sys

# The last is what a child would otherwise import anew, as part of its parent's main module.
_IMPORTED = ["bot.host.cli", "bot.host.runner", "tests.process.crashes.ordeal"]


class Fork:
    """Has the `pid` and `returncode` of a subprocess."""

    def __init__(self, arguments, log):
        log.touch()
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        self._process = context.Process(target=_run, args=(arguments, log), daemon=True)
        self._process.start()
        self.pid, self._code = self._process.pid, None

    @property
    def returncode(self):
        if self._code is None and (code := self._process.exitcode) is not None:
            self._code = code
            self._process.close()  # Hundreds of them would use up the file descriptors.
        return self._code


def _run(arguments, log):
    with log.open("w") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.environ["DISCORD_TOKEN"] = ""
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__")
