"""Starting games: /challenge, /computer, /tiles, their buttons, and Rematch."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.commands.launch import launch, require_can_start, require_no_rated_game
from bot.commands.services import Services
from bot.commands.topic import Topic, control, require_server
from bot.sessions import seating
from bot.sessions.invitations import Change
from bot.sessions.obstacles import Obstacle
from bot.sessions.thinking import Priority
from bot.store import privacy
from bot.store.records import Invitation
from bot.ui.faults import DISCORD_ERRORS
from bot.ui.invitations import invitation_screen, moved_to_thread, started_screen
from bot.ui.noticeboard import Noticeboard
from bot.ui.reply import Reply, player_of
from bot.ui.table import tile_game
from rules.commands import VoteRematch
from rules.engine.levels import Level
from rules.errors import Refusal
from rules.games import ClassicGame, Kind
from rules.house_rules import (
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
from rules.match import Match, Player, new_match
from rules.refusals import Refused, Why

_BestOf = Literal[1, 3, 5, 7]
_FIRST_AGAINST_COMPUTER = {"me": First.CHALLENGER, "computer": First.OPPONENT, "coin": First.COIN}


def _clocks(seconds: tuple[int, ...]) -> list[app_commands.Choice[int]]:
    return [app_commands.Choice(name=f"{s} seconds" if s else "none", value=s) for s in seconds]


class Starting(Topic):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._invitations = services.invitations
        self._invitations.listeners.append(self._show_lapsed)
        self._noticeboard = Noticeboard(services.venues)
        self._rematching: set[int] = set()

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
            await self._invite(reply, settings, player_of(opponent) if opponent else None)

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
            await self._invite(reply, Settings(clock=clock, rated=not younger), starter, variants)

    @control("accept")
    async def accept(self, reply: Reply, challenge_id: int) -> None:
        await self._start(reply, challenge_id, lambda c: seating.accepted(c, reply.player))

    @control("decline")
    async def decline(self, reply: Reply, challenge_id: int) -> None:
        await self._change(reply, challenge_id, lambda c: seating.declined(c, reply.player))

    @control("cancel")
    async def cancel(self, reply: Reply, challenge_id: int) -> None:
        await self._change(reply, challenge_id, lambda c: seating.cancelled_by(c, reply.player))

    @control("join")
    async def join(self, reply: Reply, lobby_id: int) -> None:
        await self._change(reply, lobby_id, lambda x: seating.joined(x, reply.player, self.clock()))

    @control("leave")
    async def leave(self, reply: Reply, lobby_id: int) -> None:
        await self._change(reply, lobby_id, lambda lobby: seating.left(lobby, reply.player))

    @control("add-computer")
    async def add_computer(self, reply: Reply, lobby_id: int) -> None:
        now = self.clock()
        await self._change(reply, lobby_id, lambda x: seating.computer_added(x, reply.player, now))

    @control("start")
    async def start(self, reply: Reply, lobby_id: int) -> None:
        await self._start(reply, lobby_id, lambda lobby: seating.started(lobby, reply.player))

    @control("rematch")
    async def rematch(self, reply: Reply, match_id: int) -> None:
        finished = await self.match(reply, match_id)
        match = finished.match
        if match.seat_of(reply.user_id) is None:
            raise Refused(Why.NOT_A_PLAYER)
        await require_can_start(self.services, reply)
        if match.game.kind is Kind.TILES:
            await self._reopen_lobby(reply, match)
            return
        if match.has_computer:
            await require_no_rated_game(self.services, reply)
        await self.submit(finished, VoteRematch(reply.user_id))
        if not finished.match.rematch_agreed(self.clock()):
            await self.publisher.publish(finished, reply)
            return
        if match_id in self._rematching:  # A second press would open a thread for nothing.
            raise Refused(Why.REMATCH_STARTED)
        self._rematching.add(match_id)
        try:
            live = await launch(
                self.services,
                reply,
                match.players,
                lambda at: self.sessions.start_rematch(at, finished),
            )
        finally:
            self._rematching.remove(match_id)
        await self.publisher.publish(finished, reply)
        if live.place != reply.place:
            await reply.public(moved_to_thread(live.place))

    async def _require_challengeable(self, reply: Reply, opponent: discord.User) -> None:
        if opponent.id == reply.user_id:
            raise Refused(Obstacle.SELF_CHALLENGE)
        if opponent.bot:
            raise Refused(Obstacle.OTHER_BOT)
        if privacy.Topic.CHALLENGES in await privacy.opt_outs(self.db, opponent.id):
            raise Refused(Obstacle.OPTED_OUT, name=opponent.display_name)

    async def _play_computer(self, reply: Reply, level: Level, given: Choices) -> None:
        settings = settle_against_computer(given)
        await require_no_rated_game(self.services, reply)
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

    async def _reopen_lobby(self, reply: Reply, match: Match) -> None:
        computers = tuple(player for player in match.players if player.is_computer)
        await self._invite(reply, match.settings, None, tile_game(match).variants, computers)

    async def _invite(
        self,
        reply: Reply,
        settings: Settings,
        named: Player | None,
        variants: Variants | None = None,
        seated: tuple[Player, ...] = (),
    ) -> None:
        opt_outs = await privacy.opt_outs(self.db, named.id) if named and named.id else set()
        expires = self.clock() + seating.LIFETIME
        players = (reply.player, *seated)
        draft = Invitation(reply.place, players, settings, expires, named, variants)
        invitation = await self._invitations.make(draft)
        screen = invitation_screen(invitation, ping=privacy.Topic.PINGS not in opt_outs)
        try:
            message_id = await reply.public(screen)
        except DISCORD_ERRORS:
            # Nobody can answer it, and it would block another try.
            await self._invitations.change(invitation.id, seating.cancelled)
            raise
        with suppress(Refusal):  # It may have been answered already.
            await self._invitations.change(
                invitation.id, lambda i: replace(i, message_id=message_id)
            )

    async def _change(self, reply: Reply, invitation_id: int, change: Change) -> None:
        invitation = await self._invitations.change(invitation_id, change)
        await self._noticeboard.show(invitation, invitation_screen(invitation), reply)

    async def _start(self, reply: Reply, invitation_id: int, seat: Change) -> None:
        async with self._invitations.starting(invitation_id, seat) as ready:
            live = await launch(
                self.services, reply, ready.players, lambda at: self._invitations.start(ready, at)
            )
        await self._noticeboard.show(ready, started_screen(ready, live.place), reply)
        await self.publisher.publish(live, reply)

    def _show_lapsed(self, invitation: Invitation) -> None:
        showing = self._noticeboard.show(invitation, invitation_screen(invitation))
        self.services.background.start(showing, "closing an invitation")
