"""What every cog shares: answering an interaction whatever happens, and routing clicks."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

import discord
from discord.ext import commands

from bot.commands.services import Services
from bot.sessions.live import LiveMatch
from bot.sessions.obstacles import Obstacle
from bot.store import matches, profiles
from bot.store.records import DIRECT_MESSAGES
from bot.ui import permissions, refusals
from bot.ui.faults import DISCORD_ERRORS, Fault, classify, describe
from bot.ui.reply import Reply
from rules.errors import Refusal
from rules.games import Kind
from rules.match.commands import Command, Event
from rules.match.refusals import Refused

log = logging.getLogger(__name__)

_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    throttled: bool


def control(name: str, *, throttled: bool = True) -> Callable[[_Handler], _Handler]:
    """Handle the clicks whose id starts with `name`. The rest of the id gives the arguments.

    Moves are not throttled: the rules already bound them, and a clock may be running.
    """

    def mark(handler: _Handler) -> _Handler:
        vars(handler)["control"] = Control(name, throttled)
        return handler

    return mark


class Topic(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.db = services.db
        self.sessions = services.sessions
        self.publisher = services.publisher
        self.clock = services.clock

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """Whatever the body does, the user gets an answer: its own, or a private reason."""
        reply = Reply(interaction)
        with reply.deferring_if_slow(self.services.background):
            try:
                yield reply
            except Refusal as refusal:
                await tell(reply, refusals.explain(refusal))
            except DISCORD_ERRORS as error:
                log.warning("Could not answer an interaction (%s).", describe(error))
                if classify(error) is not Fault.INTERACTION_DEAD:
                    await tell(reply, refusals.ANSWER_LOST)
            except Exception:
                await tell(reply, refusals.UNEXPECTED)
                raise
            else:
                await reply.defer()

    async def submit(self, live: LiveMatch, command: Command) -> None:
        if Event.TIME_RAN_OUT in await self.sessions.submit(live, command):
            raise Refused(Obstacle.TOO_LATE)

    async def answer_with_board(self, reply: Reply, live: LiveMatch, *, repost: bool) -> None:
        await self.publisher.publish(live, reply, repost=repost)
        if reply.is_awaited:
            await reply.private(refusals.board_elsewhere(live.place, live.delivery.message_id))

    async def match(self, reply: Reply, match_id: int) -> LiveMatch:
        return await self.sessions.find(reply.guild_id, match_id)

    async def past_match(self, reply: Reply, number: int | None, kind: Kind | None) -> LiveMatch:
        """A finished game with moves, by its number or else the user's last of that kind."""
        number = number or await profiles.last_game(self.db, reply.guild_id, reply.user_id, kind)
        if number is None:
            raise Refused(Obstacle.NO_GAME_TO_REVIEW if kind else Obstacle.NO_PAST_GAME)
        live = await self.match(reply, number)
        # All DMs share one stand-in server, yet each is private to its player.
        if reply.guild_id == DIRECT_MESSAGES and live.match.seat_of(reply.user_id) is None:
            raise Refused(Obstacle.NO_SUCH_GAME, number=number)
        if live.match.outcome is None:
            raise Refused(Obstacle.STILL_IN_PLAY)
        if not live.match.game.turns:
            raise Refused(Obstacle.NO_MOVES)
        return live

    async def require_no_rated_game(
        self, user_id: int, begun_before: datetime | None = None
    ) -> None:
        """The engine must not become a second opinion on a game that counts."""
        since = await matches.rated_classic_game_since(self.db, user_id)
        if since and (begun_before is None or since < begun_before):
            raise Refused(Obstacle.IN_RATED_GAME)

    def match_here(self, reply: Reply) -> LiveMatch:
        live = self.sessions.in_channel(reply.channel_id)
        if live is None:
            raise Refused(Obstacle.NO_GAME_HERE)
        return live


def require_server(reply: Reply) -> None:
    if reply.guild_id == DIRECT_MESSAGES:
        raise Refused(Obstacle.SERVERS_ONLY)


def require_member_may(reply: Reply, flag: str) -> None:
    require_server(reply)
    if lacking := permissions.missing(reply.interaction.permissions, flag):
        raise Refused(Obstacle.MEMBER_LACKS, permissions=lacking)


async def tell(reply: Reply, text: str) -> None:
    with suppress(*DISCORD_ERRORS):
        await reply.private(text)
