"""/challenge, /computer and /tiles."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands.inviting import draft_invitation, post_invitation
from bot.commands.launch import launch, require_can_start
from bot.commands.topic import Topic, require_server
from bot.sessions import seating
from bot.sessions.obstacles import Obstacle
from bot.sessions.thinking import Priority
from bot.store import privacy
from bot.ui.invitations import moved_to_thread
from bot.ui.reply import Reply, player_of
from rules.engine.levels import Level
from rules.games import ClassicGame
from rules.match.house_rules import (
    CLASSIC_CLOCKS,
    TILE_CLOCKS,
    Choices,
    First,
    Settings,
    Takebacks,
    Variants,
    settle,
    settle_against_computer,
)
from rules.match.refusals import Refused
from rules.match.state import new_match

_BestOf = Literal[1, 3, 5, 7]
_FIRST_AGAINST_COMPUTER = {"me": First.CHALLENGER, "computer": First.OPPONENT, "coin": First.COIN}


def _clocks(seconds: tuple[int, ...]) -> list[app_commands.Choice[int]]:
    return [app_commands.Choice(name=f"{s} seconds" if s else "none", value=s) for s in seconds]


class Starting(Topic):
    @app_commands.command(description="Challenge a friend, or anyone, to Four in a Row.")
    @app_commands.describe(
        opponent="Who to play. Leave it out to let anyone accept.",
        best_of="Play a series of this many games.",
        clock="Seconds for each move.",
        takebacks="Allow undoing moves. This makes the game casual.",
        first="Who moves first.",
        rated="Whether the game counts for the leaderboard.",
    )
    @app_commands.choices(clock=_clocks(CLASSIC_CLOCKS))
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        best_of: _BestOf | None = None,
        clock: int | None = None,
        takebacks: Literal["none", "one", "unlimited"] | None = None,
        first: Literal["challenger", "opponent", "coin"] | None = None,
        rated: bool | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            given = Choices(
                best_of=best_of,
                clock=clock,
                takebacks=Takebacks(takebacks) if takebacks else None,
                first=First(first) if first else None,
                rated=rated,
            )
            if opponent and opponent == interaction.client.user:
                await self._play_computer(reply, Level.medium, given)
                return
            require_server(reply)
            if opponent:
                await self._require_challengeable(reply, opponent)
            settings = settle(given, (await require_can_start(self.services, reply)).defaults)
            named = player_of(opponent) if opponent else None
            await post_invitation(
                self.services, reply, draft_invitation(self.services, reply, settings, named)
            )

    @app_commands.command(description="Play Four in a Row against the computer.")
    @app_commands.describe(
        level="How well it plays. The default is medium.",
        first="Who moves first.",
        best_of="Play a series of this many games.",
    )
    async def computer(
        self,
        interaction: discord.Interaction,
        level: Literal["beginner", "easy", "medium", "hard", "perfect"] = "medium",
        first: Literal["me", "computer", "coin"] | None = None,
        best_of: _BestOf | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            given = Choices(
                best_of=best_of, first=_FIRST_AGAINST_COMPUTER[first] if first else None
            )
            await self._play_computer(reply, Level(level), given)

    @app_commands.command(description="Open a tile game with secret missions, for 2 to 4 players.")
    @app_commands.describe(
        younger="Younger Players: no missions, and any shape in any colour scores.",
        open_missions="Open Missions: everyone's missions are shown.",
        double_handed="Double-Handed: take two tiles, and play one.",
        starts="Who moves first. Leave it out to draw lots.",
        clock="Seconds for each move.",
    )
    @app_commands.choices(clock=_clocks(TILE_CLOCKS))
    async def tiles(
        self,
        interaction: discord.Interaction,
        younger: bool = False,
        open_missions: bool = False,
        double_handed: bool = False,
        starts: discord.User | None = None,
        clock: int = 0,
    ) -> None:
        async with self.answering(interaction) as reply:
            variants = Variants(younger, open_missions, double_handed)
            starter = player_of(starts) if starts else None
            if starts and starts.bot:
                if starts != interaction.client.user:
                    raise Refused(Obstacle.OTHER_BOT)
                starter = seating.tile_computer(1)
            await require_can_start(self.services, reply)
            settings = Settings(clock=clock, rated=not younger)
            await post_invitation(
                self.services,
                reply,
                draft_invitation(self.services, reply, settings, starter, variants),
            )

    async def _require_challengeable(self, reply: Reply, opponent: discord.User) -> None:
        if opponent.id == reply.user_id:
            raise Refused(Obstacle.SELF_CHALLENGE)
        if opponent.bot:
            raise Refused(Obstacle.OTHER_BOT)
        if privacy.Topic.CHALLENGES in await privacy.opt_outs(self.db, opponent.id):
            raise Refused(Obstacle.OPTED_OUT, name=opponent.display_name)

    async def _play_computer(self, reply: Reply, level: Level, given: Choices) -> None:
        settings = settle_against_computer(given)
        await self.require_no_rated_game(reply.user_id)
        await require_can_start(self.services, reply)
        self.services.pool.require_room(Priority.LIVE_GAME)
        players = reply.player, seating.classic_computer(level)
        game = ClassicGame(settings.first.seat(self.services.rng))
        match = new_match(players, settings, self.sessions.patience, game, self.clock())
        live = await launch(
            self.services, reply, players, lambda at: self.sessions.start(at, match)
        )
        if live.place == reply.place:
            await self.answer_with_board(reply, live, repost=False)
        else:
            await reply.public(moved_to_thread(live.place))
