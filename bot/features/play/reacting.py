"""Moves by reaction."""

import discord
from discord.ext import commands

from bot.chat.refusals import explain
from bot.chat.translation import language
from bot.delivery.board import Board
from bot.features.feature import Feature
from bot.store.errors import StorageUnavailable
from rules.errors import Refusal
from rules.match.commands import Play


class Reacting(Feature):
    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        board = self._board_reacted_to(event)
        if board is None:
            return
        clears = board.live.delivery.clears_reactions
        if not await self._play_reaction(board, event):
            try:
                self.services.throttle.spend(event.user_id)
            except Refusal:
                return  # Tidying up after a spammer would use up the channel's rate limit.
        if clears:
            await board.take_off(event)

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        board = self._board_reacted_to(event)
        # Discord does not say who removed it, so where the bot removes them, none can count.
        if board and not board.live.delivery.clears_reactions:
            await self._play_reaction(board, event)

    def _board_reacted_to(self, event: discord.RawReactionActionEvent) -> Board | None:
        live = self.sessions.in_channel(event.channel_id)
        if (
            live is None
            or live.delivery.message_id != event.message_id
            or self.services.channels.is_bot(event.user_id)
        ):
            return None
        board = self.boards.of(live)
        return board if board.reactions.move_of(event.emoji) else None

    async def _play_reaction(self, board: Board, event: discord.RawReactionActionEvent) -> bool:
        """Whether it made a move. A reaction has no interaction, so it is refused in silence."""
        move = board.reactions.move_of(event.emoji) or ""
        try:
            await self.submit(board.live, Play(event.user_id, move, board.position_seen))
        except StorageUnavailable as refusal:
            # Unlike a move out of turn, this would look like a bot that has died.
            await board.complain(explain(refusal, language(board.live.place.language)))
            return False
        except Refusal:
            return False
        await board.complain(None)
        return True
