"""/review, and the Review button."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.chat.markup import dotted, lines
from bot.chat.refusals import Denied
from bot.chat.reply import Reply
from bot.chat.screen import Screen, button
from bot.features.feature import control
from bot.features.play import words
from bot.features.records.replay import GAME_NUMBER, past_match
from bot.games.classic.board import DISCS, board_view, classic_game
from bot.games.classic.coach.fair_play import require_no_rated_game
from bot.games.classic.coach.solver_feature import SolverFeature
from bot.sessions.live import LiveMatch
from bot.store import profiles
from bot.store.records import MatchRecord
from render.classic.coach import better_move_picture
from render.classic.review_chart import review_chart
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from render.common.language import N_, Language
from render.common.picture import Picture
from rules.classic.game import ClassicGame
from rules.engine.review import Review, TurningPoint, review_game
from rules.match.state import Match

_MOVES_LISTED = 8
_TURNS = {
    (1, 0): N_("Move {number}: {player} played {column}, turning a win into a draw."),
    (1, -1): N_("Move {number}: {player} played {column}, turning a win into a loss."),
    (0, -1): N_("Move {number}: {player} played {column}, turning a draw into a loss."),
}


class Reviews(SolverFeature):
    @app_commands.command(description=N_("See where a finished game was won and lost."))
    @app_commands.describe(game=GAME_NUMBER)
    async def review(
        self, interaction: discord.Interaction, game: app_commands.Range[int, 1] | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            number = game or await profiles.last_game(
                self.db, reply.guild_id, reply.user_id, ClassicGame.kind
            )
            if number is None:
                raise Denied(N_("You have no finished game of Four in a Row here to review yet."))
            await self.open_review(reply, number)

    @control("review")
    async def open_review(self, reply: Reply, match_id: int) -> None:
        finished = await self._reviewable(reply, match_id)
        await self.prepare(reply)
        await reply.private(await self._page(reply.say, finished, 0))

    @control("review-page")
    async def turn_page(self, reply: Reply, match_id: int, page: int) -> None:
        finished = await self._reviewable(reply, match_id)
        await self.prepare_edit(reply)
        await reply.update(await self._page(reply.say, finished, page))

    async def _reviewable(self, reply: Reply, number: int) -> LiveMatch:
        finished = await past_match(self.services, reply, number)
        if not isinstance(finished.match.game, ClassicGame):
            raise Denied(N_("Only Four in a Row can be reviewed. Try `/replay` for that game."))
        assert finished.match.outcome is not None
        # One that ended later could be a copy of the rated game, played to see the best move.
        await require_no_rated_game(self.db, reply.user_id, finished.match.outcome.at)
        return finished

    async def _page(self, say: Language, finished: LiveMatch, page: int) -> Screen:
        review = await self.think(partial(review_game, classic_game(finished.match).moves))
        return await asyncio.to_thread(_screen, say, finished, review, page)


def _screen(say: Language, record: MatchRecord, review: Review, page: int) -> Screen:
    """Page 0 is the chart, and each further page one move that changed the result."""
    match, points = record.match, review.turning_points
    view, named, first = board_view(say, match), words.names(say, match), match.game.first
    page = max(0, min(page, len(points)))
    accuracies = [
        f"{DISCS[seat]} {named[seat]} **{accuracy:.0f}%**"
        for seat in (0, 1)
        if (accuracy := review.accuracy[seat != first]) is not None
    ]
    listed = points[page - 1 : page] if page else points[-_MOVES_LISTED:]
    content = lines(
        say("🔍 **Review of game #{number}**", number=record.id),
        say("Accuracy: {players}", players=dotted(*accuracies)),
        _summary(say, len(points), len(listed)) if page == 0 else None,
        *(_turning_point(say, match, point) for point in listed),
    )
    pictures = [_better_move(say, view, point) for point in listed[-1:]]
    if page == 0:
        numbers = [point.number for point in points]
        pictures.insert(0, review_chart(say, view, review.scores, numbers, review.accuracy))
    here, onward = ("review-page", record.id), say("Next") if page else say("Step through")
    row = [
        button(say("Previous"), *here, page - 1, disabled=page == 0),
        button(onward, *here, page + 1, disabled=page == len(points)),
    ]
    board = lines(*(_in_text(say, view, point) for point in listed[-1:]))
    return Screen(content, pictures, [row] if len(points) > 1 else [], as_text=lambda _: board)


def _summary(say: Language, count: int, listed: int) -> str:
    if count == 0:
        return say("No move changed the result: flawless.")
    if count == 1:
        return say("One move changed the result:")
    if listed == count:
        return say.plural(
            "{count} move changed the result:", "{count} moves changed the result:", count
        )
    return say.plural(
        "{count} move changed the result. The last {listed}:",
        "{count} moves changed the result. The last {listed}:",
        count,
        listed=listed,
    )


def _before(view: BoardView, point: TurningPoint) -> BoardView:
    return BoardView(view.moves[: point.number - 1], view.names, view.first)


def _better_move(say: Language, view: BoardView, point: TurningPoint) -> Picture:
    return better_move_picture(say, _before(view, point), point.played, point.better)


def _in_text(say: Language, view: BoardView, point: TurningPoint) -> str:
    title = say("Before move {number}:", number=point.number)
    return lines(title, board_emoji(_before(view, point)))


def _turning_point(say: Language, match: Match, point: TurningPoint) -> str:
    seat = classic_game(match).seat_of_move(point.number)
    player = f"{DISCS[seat]} {words.names(say, match)[seat]}"
    message = _TURNS[point.before, point.after]
    played = say(message, number=point.number, player=player, column=point.played)
    return f"{played} {say('Better: **{column}**.', column=point.better)}"
