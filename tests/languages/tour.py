"""Runs every command and presses every control that appears, in whatever language.

It knows no labels, so it also finds its way through features that are added later.
"""

from contextlib import asynccontextmanager
from functools import partial
from itertools import chain
from unittest.mock import patch

import discord
from discord import AppCommandOptionType as Option

from bot import command_sync
from bot.store.records import Place
from tests.languages.visitors import GUEST, HOST, Visitors
from tests.stories.club import FIRST_WINS, controls, open_club
from tests.stories.tile_seat import rig_table

# Each sign takes a backslash, so no name is longer in a message.
LONGEST_NAMES = tuple(f"{'*_' * 15}*{number}" for number in range(1, 4))
_LAST = {"settings": 1, "privacy": 2}  # What these change would hide other screens.


class Tour(Visitors):
    async def everything(self):
        commands = (await command_sync.wanted(self.club.bot.tree)).values()
        ordered = sorted(commands, key=lambda c: _LAST.get(c["name"], 0))
        uses = [list(self._uses_of(command, command["name"])) for command in ordered]
        await self._explore(self._challenge)
        await self._explore(self._series)
        await self._explore(self.classic_game)
        await self._explore(self._no_pictures)
        await self._explore(self._without_the_bot)
        await self._explore(self._time_passing)
        for tile in ("RYG@", "RYG-", "RPG*", "RYG+"):
            self._forget("panel", "confirm")
            await self._explore(partial(self._tile_panel, tile=tile))
        await self._explore(self.tile_game)
        during_a_game = await self._game_in_play()
        for plain, *_ in uses:
            if not self.club.bot.services.sessions.in_channel(during_a_game.id):
                during_a_game = await self._game_in_play()
            await plain(during_a_game)
        await self._stop_games()
        for scene in chain(*uses[: -len(_LAST)]):
            await self._explore(scene)
        self._forget("tournament")
        for scene in chain([self._tournament], *uses[-len(_LAST) :]):
            await self._explore(scene)

    async def classic_game(self, channel, moves=FIRST_WINS, **options):
        await self.run(channel, "challenge", opponent=self.guest, first="challenger", **options)
        await self._press_first(channel, GUEST, "accept:")
        for number, column in enumerate(moves):
            await self._press(channel, number % 2, "drop:#:#:#", int(column) - 1)

    async def tile_game(self, channel):
        await self._tile_panel(channel, "RRRR")
        for control in (":cell ", "confirm:"):
            await self._press_first(channel, HOST, control)

    async def _tile_panel(self, channel, tile):
        """The host is to place the last tile."""
        missions = ["red square", "green L", "red row", "green row"]
        place = partial(Place, language=self.club.installs.guild_locale)
        with patch("tests.stories.tile_seat.Place", place):
            players = (self.host, self.guest)
            await rig_table(self.club, players, f"RRRR {tile}", missions, channel=channel)
        self.look("a tile game")
        await self._press_first(channel, HOST, "play:")

    async def _tournament(self, channel):
        card = (await self.run(channel, "tournament", options={"name": self.guest.name})).response
        for member in (self.host, self.guest, self.moderator):
            await member.click(card, custom_id=controls(card)[0].custom_id)
        await self._press_first(channel, HOST, "tournament-start")
        await self.club.wait(5)
        self.look("a tournament")

    async def _challenge(self, channel):
        await self.run(channel, "challenge", opponent=self.guest, clock=30)

    async def _game_in_play(self, **options):
        channel = self.new_channel()
        await self.classic_game(channel, "445", **options)
        return channel

    async def _series(self, channel):
        await self.classic_game(channel, FIRST_WINS, best_of=3, takebacks="unlimited")
        await self.club.wait(15)
        for who in (GUEST, HOST):
            await self._press(channel, who, "drop:#:#:#")

    async def _no_pictures(self, _channel):
        channel = self.club.channel_without("attach_files", "add_reactions")
        await self.classic_game(channel)
        await self.tile_game(channel)

    async def _without_the_bot(self, _channel):
        channel = self.club.channel_outside(self.host)
        await self.classic_game(channel)
        await self.run(channel, "help")

    async def _time_passing(self, channel):
        for clock in (10, 0):
            await self._game_in_play(clock=clock)
        for name in ("challenge", "tiles"):
            await self.run(channel, name)
        await self.club.wait(610)
        self.look("waiting")

    def _uses_of(self, command, name):
        """With no option, and with each option's last or likeliest value."""
        if command["type"] == discord.AppCommandType.user.value and "contexts" in command:
            yield partial(self._use_menu, name=name)
            return
        options = command.get("options", [])
        if parts := [part for part in options if part["type"] <= Option.subcommand_group.value]:
            for part in parts:
                yield from self._uses_of(part, f"{name} {part['name']}")
            return
        usual = {Option.boolean.value: [True], Option.user.value: [self.guest]}
        yield partial(self.run, name=name)
        for option in options:
            listed = [choice["value"] for choice in option.get("choices", [])]
            is_text = option["type"] == Option.string.value
            some = listed if is_text else listed[-1:]
            other = [LONGEST_NAMES[0]] if is_text else usual.get(option["type"], [1])
            for value in some or other:
                yield partial(self.run, name=name, options={option["name"]: value})

    async def _use_menu(self, channel, name):
        await self.host.context_menu(channel, name, self.guest)
        self.look(name)


@asynccontextmanager
async def open_tour(folder, private, public, names=LONGEST_NAMES):
    """The members' Discord is in one locale, and the server in another."""
    async with open_club(folder, commands_per_minute=1_000_000) as club:
        tour = Tour(club, names)
        club.speak(private, tour.host, tour.guest, tour.moderator)
        club.speak(public)
        # These two cut a text that is too long, and would hide it.
        with (
            patch("bot.chat.screen.clipped", tour.watch_clipping),
            patch("render.common.picture.clipped", tour.watch_clipping),
        ):
            yield tour
