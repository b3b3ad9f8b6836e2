"""For a hosting panel, which starts one Python file."""

import sys

from bot.host.cli import main

sys.exit(main(sys.argv[1:] or ["run"]))
