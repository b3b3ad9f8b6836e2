"""Running the bot: the command line, the process, its logs and the demo."""
