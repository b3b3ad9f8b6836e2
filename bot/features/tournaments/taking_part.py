"""A player's buttons on the card."""

from discord import ButtonStyle

from bot.chat.markup import lines
from bot.chat.reply import Reply
from bot.chat.screen import Screen, button
from bot.features.feature import control
from bot.features.tournaments.player_screens import my_game, standings_screen
from bot.features.tournaments.running import Running
from bot.features.tournaments.view import View
from rules.tournament import entries
from rules.tournament.state import Phase, Tournament


class TakingPart(Running):
    @control("tournament-join")
    async def join(self, reply: Reply, key: int) -> None:
        director, say = await self.director(reply, key), reply.say
        if director.is_busy:  # A crowd joins one at a time.
            await reply.defer()
        await self.sessions.require_time_for([reply.player], director.record.settings)
        await director.change(lambda tournament: entries.join(tournament, reply.player))
        next_up = my_game(say, View(director.record), reply.user_id)
        await reply.private(lines(say("You are in."), next_up))

    @control("tournament-leave")
    async def leave(self, reply: Reply, key: int) -> None:
        def before_the_start(tournament: Tournament) -> Tournament:
            left = entries.leave(tournament, reply.user_id, self.clock())  # It may refuse.
            return left if tournament.phase is Phase.SIGN_UP else tournament

        director, say = await self.director(reply, key), reply.say
        if (await director.change(before_the_start)).phase is Phase.SIGN_UP:
            await reply.private(say("You have left the tournament."))
            return
        question = say("Really withdraw? Your results stand, and you lose any game in play.")
        yes = button(say("Withdraw"), "tournament-withdraw", key, style=ButtonStyle.danger)
        await reply.private(Screen(question, rows=[[yes]]))

    @control("tournament-withdraw")
    async def withdraw(self, reply: Reply, key: int) -> None:
        director, user = await self.director(reply, key), reply.user_id
        played = await director.has_played(user)
        await director.change(lambda event: entries.leave(event, user, self.clock(), played))
        await reply.update(reply.say("You have left the tournament."))

    @control("tournament-game")
    async def show_game(self, reply: Reply, key: int) -> None:
        director = await self.director(reply, key)
        await reply.private(my_game(reply.say, director.view, reply.user_id))

    @control("tournament-standings")
    async def show_standings(self, reply: Reply, key: int) -> None:
        record = await self.record(reply, key)
        await reply.private(standings_screen(reply.say, record, reply.user_id, 0))

    @control("tournament-page")
    async def turn_page(self, reply: Reply, key: int, page: int) -> None:
        record = await self.record(reply, key)
        await reply.update(standings_screen(reply.say, record, reply.user_id, page))
