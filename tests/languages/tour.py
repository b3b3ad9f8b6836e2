"""Runs every command and presses every control that appears, in whatever language.

It knows no labels, so it also finds its way through features that are added later.
"""

import re
from collections import deque
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import partial
from itertools import chain
from typing import NamedTuple
from unittest.mock import patch

import discord
from discord import AppCommandOptionType as Option
from simcord import ChannelHandle
from simcord.results import ResponseMessage

from bot import command_sync
from bot.store.records import Place
from render.common.length import clipped
from tests.stories.club import FIRST_WINS, controls, open_club
from tests.stories.tile_seat import rig_table

# Each sign takes a backslash, so no name is longer in a message.
LONGEST_NAMES = tuple(f"{'*_' * 15}*{number}" for number in range(1, 4))
_MOST_STEPS = 14  # From one command.
_HOST, _GUEST = 0, 1
_LAST = {"settings": 1, "privacy": 2}  # What these change would hide other screens.
_NEVER = ("language",)


class Shown(NamedTuple):
    step: str
    is_private: bool
    payload: dict


class Tour:
    def __init__(self, club, names):
        self.club, self.backend = club, club.env.backend
        rights = club.guild.create_role("staff", permissions=discord.Permissions.all())
        self.host, self.moderator = (club.member(name, roles=[rights]) for name in names[::2])
        self.guest = club.member(names[1])
        self.shown, self.cut_short = [], []
        self._known, self._pressed = {}, set()
        self._step = "the start"

    async def everything(self):
        commands = (await command_sync.wanted(self.club.bot.tree)).values()
        ordered = sorted(commands, key=lambda c: _LAST.get(c["name"], 0))
        uses = [list(self._uses_of(command, command["name"])) for command in ordered]
        await self._explore(self._challenge)
        await self._explore(self._series)
        await self._explore(self.classic_game)
        await self._explore(self._no_pictures)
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
        await self._press_first(channel, _GUEST, "accept:")
        for number, column in enumerate(moves):
            await self._press(channel, number % 2, "drop:#:#:#", int(column) - 1)

    async def tile_game(self, channel):
        await self._tile_panel(channel, "RRRR")
        for control in (":cell ", "confirm:"):
            await self._press_first(channel, _HOST, control)

    async def _tile_panel(self, channel, tile):
        """The host is to place the last tile."""
        missions = ["red square", "green L", "red row", "green row"]
        place = partial(Place, language=self.club.installs.guild_locale)
        with patch("tests.stories.tile_seat.Place", place):
            players = (self.host, self.guest)
            await rig_table(self.club, players, f"RRRR {tile}", missions, channel=channel)
        self.look("a tile game")
        await self._press_first(channel, _HOST, "play:")

    async def _tournament(self, channel):
        card = (await self.run(channel, "tournament", options={"name": self.guest.name})).response
        for member in (self.host, self.guest, self.moderator):
            await member.click(card, custom_id=controls(card)[0].custom_id)
        await self._press_first(channel, _HOST, "tournament-start")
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
        for who in (_GUEST, _HOST):
            await self._press(channel, who, "drop:#:#:#")

    async def _no_pictures(self, _channel):
        channel = self.club.channel_without("attach_files", "add_reactions")
        await self.classic_game(channel)
        await self.tile_game(channel)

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

    async def run(self, channel, name, options=(), **more):
        options = dict(options, **more)
        result = await self.host.slash(channel, name, **options)
        self.look(" ".join([f"/{name}", *options]))
        return result

    async def _explore(self, scene):
        """One press may take away other controls, so each is reached again in a new channel."""
        paths, found = deque([((), None)]), set()
        while paths:
            path, goal = paths.popleft()
            if goal in self._pressed:
                continue
            channel = self.new_channel()
            await scene(channel)
            for step in path:
                await self._press(channel, *step)
            while len(path) < _MOST_STEPS:
                new = [step for step in self._offered(channel) if step not in self._pressed]
                paths += [(path, step) for step in new if step not in found]
                found.update(new)
                if not new:
                    break
                step = goal if goal in new else new[0]
                self._pressed.add(step)
                await self._press(channel, *step)
                path = (*path, step)
            await self._stop_games()

    def _forget(self, *kinds):
        """So that these controls are pressed again, in a state that shows other screens."""
        self._pressed = {step for step in self._pressed if not step[1].startswith(kinds)}

    def _offered(self, channel):
        """By who can press it and its kind, each (message, control, value). The newest first."""
        offered = {}
        for message in reversed(self._messages(since=channel.id)):
            for who in (_GUEST, _HOST):
                if message.visible_to((self.host, self.guest)[who].id):
                    for kind, *control in _controls_of(message):
                        offered.setdefault((who, kind), []).append((message, *control))
        return offered

    async def _press_first(self, channel, who, part_of_kind):
        steps = [step for step in self._offered(channel) if step[0] == who]
        await self._press(channel, *next(step for step in steps if part_of_kind in step[1]))

    async def _press(self, channel, who, kind, which=0):
        if not (alike := self._offered(channel).get((who, kind))):
            return
        message, custom_id, value = alike[which]
        member, target = (self.host, self.guest)[who], ResponseMessage(self.club.env, message)
        if value is None:
            await member.click(target, custom_id=custom_id)
        else:
            await member.select(target, [value], custom_id=custom_id)
        self.look(f"{('host', 'guest')[who]} presses {custom_id} {value or ''}".strip())

    def look(self, step):
        """Notes each message that is new or has changed."""
        self._step = step
        for message in self._messages():
            parts = ("content", "embeds", "components", "attachments")
            payload = {part: getattr(message, part) for part in parts}
            if self._known.get(message.id) != payload:
                self._known[message.id] = payload = deepcopy(payload)
                self.shown.append(Shown(step, not message.visible_to(None), payload))

    def watch_clipping(self, text, limit):
        if (kept := clipped(text, limit)) != text:
            self.cut_short.append(f"after {self._step}, cut to {limit}: {text}")
        return kept

    def _messages(self, since=0):
        channels = [messages for at, messages in self.backend.messages.items() if at >= since]
        return sorted((m for messages in channels for m in messages.values()), key=lambda m: m.id)

    def new_channel(self):
        return self.club.guild.create_text_channel("1")

    async def _stop_games(self):
        """A rated game in play would keep the host from the computer and the coach."""
        for channel_id in list(self.backend.messages):
            if self.club.bot.services.sessions.in_channel(channel_id):
                stored = self.backend.get_channel(channel_id)
                channel = ChannelHandle(self.club.env, self.club.guild, stored)
                await self.moderator.slash(channel, "stop")
        self.look("/stop")
        self.backend.advance_clock(400)  # Past the wait that follows a declined challenge.


def _controls_of(message):
    for control in (control for row in message.components for control in row["components"]):
        custom_id = control.get("custom_id")
        if not custom_id or control.get("disabled") or custom_id in _NEVER:
            continue
        if control["type"] == discord.ComponentType.button.value:
            yield _kind(custom_id), custom_id, None
        for option in control.get("options", ()):
            yield _kind(f"{custom_id} {option['value']}"), custom_id, option["value"]


def _kind(custom_id):
    """Without the numbers of games, moves and pages, or a move that is being put together."""
    return re.sub(r"[^:]*/[^:]*|[-\d,]*\d", "#", custom_id)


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
