import sys

from bot.host.cli import main

sys.exit(main())
