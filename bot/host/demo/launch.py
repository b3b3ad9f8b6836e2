"""Runs the demo until Ctrl-C, or until the page ends the session."""

import asyncio
import subprocess
import sys
import threading
import webbrowser

from bot.config import Config
from bot.host.demo.relay import open_relay
from bot.host.demo.stage import open_stage, what_to_click
from bot.host.logs import start_logging
from bot.host.shutdown import run_until_stopped


def run_demo(port: int, locale: str, *, open_browser: bool) -> None:
    start_logging(Config(log_level="WARNING"))
    # Compiles the solver into its cache while the visitor reads. A thread would slow the page.
    warm_up = [sys.executable, "-m", "bot", "solve"]
    with subprocess.Popen(warm_up, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT) as compiler:
        try:
            run_until_stopped(_serve(port, locale, open_browser))
        finally:
            compiler.terminate()


async def _serve(port: int, locale: str, open_browser: bool) -> None:
    async with open_stage(locale) as stage, open_relay(stage, port) as url:
        print(f"The demo is at {url}\n{what_to_click(locale)}\nCtrl-C stops it.", flush=True)
        if open_browser:
            # A text-mode browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(stage.keep_time())
            await stage.preview.wait_closed()
            clock.cancel()
