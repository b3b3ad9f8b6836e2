"""A game in progress: moves by button and reaction, offers, /board, /resign and /stop."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.reply import Reply
from bot.chat.screen import MOVE, Screen, button
from bot.features.feature import Feature, control, point_to_board, require_member_may
from render.common.language import N_, Language
from rules.errors import Refusal
from rules.match import commands as act
from rules.match.state import Ending, Match


class Playing(Feature):
    @app_commands.command(description=N_("Post this channel's game again at the bottom."))
    async def board(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            live = self.match_here(reply)
            await self.boards.show(live, reply, repost=True)
            await point_to_board(reply, live)

    @app_commands.command(description=N_("Resign the game in this channel."))
    @app_commands.describe(series=N_("Give up the whole series, not only this game."))
    async def resign(self, interaction: discord.Interaction, series: bool = False) -> None:
        async with self.answering(interaction) as reply:
            live = self.match_here(reply)
            await self.submit(live, act.Resign(reply.user_id, series))
            await reply.private(_after_leaving(reply.say, live.match))

    @app_commands.command(
        description=N_("End this channel's game with no result (Manage Messages).")
    )
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stop(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            require_member_may(reply, "manage_messages")
            live = self.match_here(reply)
            await self.submit(live, act.Stop(reply.user_id))
            await reply.private(_after_leaving(reply.say, live.match))

    @control(MOVE, throttled=False)
    async def move(self, reply: Reply, match_id: int, position: int, move: str) -> None:
        await self._press(reply, match_id, act.Play(reply.user_id, move, position))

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
        match, say = (await self.match(reply, match_id)).match, reply.say
        match.active_seat(reply.user_id)
        yes = "resign-now", match_id
        row = [button(say("Resign"), *yes, "game", style=ButtonStyle.danger)]
        if match.settings.best_of > 1:
            row.append(button(say("Resign series"), *yes, "series", style=ButtonStyle.danger))
        row.append(button(say("Keep playing"), "play-on"))
        await reply.private(Screen(say("Really resign?"), rows=[row]))

    @control("resign-now")
    async def resign_now(self, reply: Reply, match_id: int, scope: str) -> None:
        live = await self.match(reply, match_id)
        await self.submit(live, act.Resign(reply.user_id, series=scope == "series"))
        await reply.update(_after_leaving(reply.say, live.match))

    @control("play-on")
    async def play_on(self, reply: Reply) -> None:
        await reply.update(reply.say("The game goes on."))

    async def _press(self, reply: Reply, match_id: int, command: act.Command) -> None:
        live = await self.match(reply, match_id)
        try:
            await self.submit(live, command, reply)
        except Refusal:
            if live.is_behind:  # A click may be the only way left to correct the board.
                await self.boards.show(live, reply)
            raise


def _after_leaving(say: Language, match: Match) -> str:
    """To the player who has just resigned, or the moderator who has just stopped the game."""
    ending = match.outcome.ending if match.outcome else None
    if ending is Ending.STOPPED:
        return say("You stopped the game. It has no result, and the channel is free.")
    if ending is Ending.CANCELLED:
        return say("The game is cancelled, not lost: not everyone had moved yet.")
    if ending is None:
        return say("You resigned and dropped out. The others play on.")
    if match.series.forfeited_by is None:
        return say("You resigned the game.")
    return say("You resigned the series.")
