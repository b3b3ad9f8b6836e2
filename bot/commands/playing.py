"""A game in progress: moves by button and reaction, offers, /board, /resign and /stop."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.topic import Topic, control, require_member_may
from bot.sessions.live import LiveMatch
from bot.store.errors import StorageUnavailable
from bot.ui import match_words, refusals
from bot.ui.board import resign_question
from bot.ui.faults import DISCORD_ERRORS
from bot.ui.reactions import column_of
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from rules.errors import Refusal
from rules.games import Kind
from rules.match import commands as act


class Playing(Topic):
    @app_commands.command(description="Post this channel's game again at the bottom.")
    async def board(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.answer_with_board(reply, self.match_here(reply), repost=True)

    @app_commands.command(description="Resign the game in this channel.")
    @app_commands.describe(series="Give up the whole series, not only this game.")
    async def resign(self, interaction: discord.Interaction, series: bool = False) -> None:
        async with self.answering(interaction) as reply:
            live = self.match_here(reply)
            await self.submit(live, act.Resign(reply.user_id, series))
            await reply.private(match_words.after_leaving(live.match))

    @app_commands.command(description="End this channel's game with no result (Manage Messages).")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stop(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            require_member_may(reply, "manage_messages")
            live = self.match_here(reply)
            await self.submit(live, act.Stop(reply.user_id))
            await reply.private(match_words.after_leaving(live.match))

    @control("drop", throttled=False)
    async def drop(self, reply: Reply, match_id: int, position: int, column: int) -> None:
        await self._press(reply, match_id, act.Play(reply.user_id, str(column), position))

    @control("undo")
    async def undo(self, reply: Reply, match_id: int, position: int) -> None:
        await self._press(reply, match_id, act.Undo(reply.user_id, position))

    @control("allow")
    async def allow_undo(self, reply: Reply, match_id: int, position: int) -> None:
        await self._press(reply, match_id, act.AnswerUndo(reply.user_id, True, position))

    @control("refuse")
    async def refuse_undo(self, reply: Reply, match_id: int, position: int) -> None:
        await self._press(reply, match_id, act.AnswerUndo(reply.user_id, False, position))

    @control("draw")
    async def offer_draw(self, reply: Reply, match_id: int) -> None:
        await self._press(reply, match_id, act.OfferDraw(reply.user_id))

    @control("accept-draw")
    async def accept_draw(self, reply: Reply, match_id: int) -> None:
        await self._press(reply, match_id, act.AcceptDraw(reply.user_id))

    @control("resign")
    async def ask_to_resign(self, reply: Reply, match_id: int) -> None:
        match = (await self.match(reply, match_id)).match
        match.active_seat(reply.user_id)
        await reply.private(resign_question(match, match_id))

    @control("resign-now")
    async def resign_now(self, reply: Reply, match_id: int, scope: str) -> None:
        live = await self.match(reply, match_id)
        await self.submit(live, act.Resign(reply.user_id, series=scope == "series"))
        await reply.update(match_words.after_leaving(live.match))

    @control("play-on")
    async def play_on(self, reply: Reply) -> None:
        await reply.update(match_words.PLAYING_ON)

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        live = self._board_reacted_to(event)
        if live is None:
            return
        clears = live.delivery.clears_reactions
        if not await self._play_reaction(live, event):
            try:
                self.services.throttle.spend(event.user_id)
            except Refusal:
                return  # Tidying up after a spammer would use up the channel's rate limit.
        if clears and not await self.services.reactions.take_off(live, event):
            self.publisher.redraw(live)  # The board must now say that removing plays too.

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        live = self._board_reacted_to(event)
        # Discord does not say who removed it, so where the bot removes them, none can count.
        if live and not live.delivery.clears_reactions:
            await self._play_reaction(live, event)

    async def submit(self, live: LiveMatch, command: act.Command) -> None:
        if isinstance(command, act.Play) and live.match.has_computer:
            live.match.active_seat(command.user)
            await self.require_no_rated_game(command.user)
        await super().submit(live, command)

    async def _press(self, reply: Reply, match_id: int, command: act.Command) -> None:
        live = await self.match(reply, match_id)
        try:
            await self.submit(live, command)
        except Refusal:
            if live.is_behind:  # A click may be the only way left to correct the board.
                await self.publisher.publish(live, reply)
            raise
        await self.publisher.publish(live, reply)

    def _board_reacted_to(self, event: discord.RawReactionActionEvent) -> LiveMatch | None:
        live = self.sessions.in_channel(event.channel_id)
        if (
            live is None
            or live.delivery.message_id != event.message_id
            or live.match.game.kind is not Kind.CLASSIC
            or column_of(event.emoji) is None
            or self.services.venues.is_bot(event.user_id)
        ):
            return None
        return live

    async def _play_reaction(self, live: LiveMatch, event: discord.RawReactionActionEvent) -> bool:
        """Whether it made a move. A reaction has no interaction, so it is refused in silence."""
        venues = self.services.venues
        seen = max(live.delivery.position, venues.of(live).seen_position)
        try:
            await self.submit(live, act.Play(event.user_id, str(column_of(event.emoji)), seen))
        except StorageUnavailable as refusal:
            # Unlike a move out of turn, this would look like a bot that has died.
            if venues.may_post(live) and not venues.of(live).told_of_storage:
                venues.of(live).told_of_storage = True
                with suppress(*DISCORD_ERRORS):
                    await venues.channel(live.place).send(
                        **Screen(refusals.explain(refusal)).to_send()
                    )
            return False
        except Refusal:
            return False
        venues.of(live).told_of_storage = False
        return True
