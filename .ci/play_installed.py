"""Plays a game with the installed wheel, which shows that it holds every file the bot needs."""

import asyncio
import io
import sys
from importlib.resources import files
from pathlib import Path

import simcord
from PIL import Image

import bot
import render
import rules
from bot.chat.translation import language


async def picture_format(message):
    return Image.open(io.BytesIO(await message.attachments[0].read())).format


async def play():
    client = bot.create_bot(bot.load_config())
    async with simcord.run(client, shard_count=1, settle_timeout=60) as env:
        try:
            server = env.create_guild()
            channel = server.create_text_channel("play")
            ada, ben = (server.add_member(env.create_user(name)) for name in ("Ada", "Ben"))
            challenge = await ada.slash(channel, "challenge", opponent=ben, first="challenger")
            await ben.click(challenge.response, label="Accept")

            def board():
                return next(m for m in reversed(channel.history()) if m.attachments)

            assert await picture_format(board()) == "PNG"
            for turn, column in enumerate("4545454"):
                await (ada, ben)[turn % 2].react(board(), f"{column}\ufe0f\u20e3")
            assert "Ada wins" in board().content.replace("*", ""), board().content
            assert await picture_format(board()) == "GIF"

            leaderboard = (await ben.slash(channel, "leaderboard")).response
            shown = str([leaderboard.content, *(embed.to_dict() for embed in leaderboard.embeds)])
            assert "1W 0L 0D" in shown, shown
        finally:
            await client.close()


for package in (bot, render, rules):
    assert Path(package.__file__).is_relative_to(sys.prefix), f"{package} is not the installed one"
assert files("render").joinpath("assets", "OFL.txt").is_file(), "The font's licence is missing"
for name in ("page.css", "page.js"):
    assert files("bot.host.demo").joinpath(name).is_file(), f"The demo's {name} is missing"
for source in Path(__file__).parents[1].glob("bot/locales/*.po"):
    assert language(source.stem)("No result") != "No result", f"{source.stem} is not compiled"
asyncio.run(play())
print(f"The installed bot played a game to the leaderboard, on Python {sys.version.split()[0]}.")
