"""Every refusal, in words: what is wrong, and what to do about it."""

from datetime import datetime
from enum import Enum

from bot.sessions.invitations import AlreadyPending
from bot.sessions.obstacles import Obstacle
from bot.store.errors import StorageUnavailable, UnreadableMatch
from bot.store.records import Place
from bot.ui.markup import escape, link, relative
from rules.errors import Refusal
from rules.match.refusals import Refused, Why

UNEXPECTED = "Something went wrong on my side. Your game is safe: please try again."
ANSWER_LOST = "Discord did not deliver my answer. Check whether it worked before you try again."
OUTDATED_COMMAND = "That command has changed. Close and reopen Discord, then try again."
BOARD_DELAYED = "I cannot post the board just now. The game is safe: try `/board` in a moment."

SENTENCES: dict[Enum, str] = {
    Why.GAME_OVER: "That game is over.",
    Why.NOT_A_PLAYER: "You are not playing in this game. Start one with `/challenge` or `/tiles`.",
    Why.DROPPED_OUT: "You have dropped out of this game.",
    Why.NOT_YOUR_TURN: "It is not your turn: {name} is to move.",
    Why.STALE: "The game has moved on since then, so nothing was changed. Have another look.",
    Why.NO_TAKEBACKS: "This game has no takebacks.",
    Why.TAKEBACK_SPENT: "You have already used your one takeback in this game.",
    Why.NOTHING_TO_UNDO: "You have no move to take back yet.",
    Why.ALREADY_ASKED: "You have already asked. You can ask again after another move of yours.",
    Why.ANSWER_FIRST: "Your opponent has asked for a takeback. Answer that first.",
    Why.NO_OFFER: "That offer is no longer open.",
    Why.OWN_OFFER: "That is your own offer. Only your opponent can answer it.",
    Why.NO_DRAWS: "The tile game has no draw offers.",
    Why.COMPUTER_PLAYS_ON: "The computer declines the draw: it always plays to the end.",
    Why.NO_HINTS: "Hints are only for games against the computer.",
    Why.NO_REMATCH_YET: "A rematch comes once the whole series is over.",
    Why.REMATCH_STARTED: "The rematch has already started.",
    Why.OPPONENT_GONE: "There can be no rematch: your opponent has deleted their data.",
    Why.OWN_RATED_GAME: "You played in this rated game, so another moderator has to stop it.",
    Why.RATED_WITH_TAKEBACKS: (
        "`rated` and `takebacks` conflict: a game with takebacks is casual. Leave one of them out."
    ),
    Why.RATED_WITH_COMPUTER: (
        "`rated` conflicts with a computer `opponent`: those games are casual. Leave `rated` out."
    ),
    Why.YOUNGER_WITH_OPEN_MISSIONS: (
        "`younger` and `open_missions` conflict: in Younger Players nobody holds missions, so"
        " there are no Open Missions to show. Leave one of them out."
    ),
    Obstacle.NO_GAME_HERE: "There is no game in this channel. Start one with `/challenge`.",
    Obstacle.NO_SUCH_GAME: "There is no game {number} here. `/history` lists the numbers.",
    Obstacle.NO_PAST_GAME: "You have no finished game here yet. Start one with `/challenge`.",
    Obstacle.NO_GAME_TO_REVIEW: "You have no finished game of Four in a Row here to review yet.",
    Obstacle.STILL_IN_PLAY: "That game is still in play. Ask again when it is over.",
    Obstacle.NO_MOVES: "That game ended before anyone moved, so there is nothing to show.",
    Obstacle.NOT_REVIEWABLE: "Only Four in a Row can be reviewed. Try `/replay` for a tile game.",
    Obstacle.TOO_LATE: "Time had already run out, so that did not count.",
    Obstacle.CHANNEL_BUSY: (
        "A game is already running here: {link}\nI cannot open a thread for another, so wait for"
        " it to end or use another channel."
    ),
    Obstacle.WRONG_CHANNEL: "On this server, games start in {channels}.",
    Obstacle.SERVER_FULL: "This server is at its limit of games at once ({limit}). Try again soon.",
    Obstacle.TOO_FAST: "That is too many commands at once. Try again {until}.",
    Obstacle.BOT_LACKS: "I need {permissions} in this channel. Ask a moderator, or play elsewhere.",
    Obstacle.MEMBER_LACKS: "You need the {permissions} permission for that.",
    Obstacle.SERVERS_ONLY: "That works only on a server. Here you can play `/computer`.",
    Obstacle.UNKNOWN_CONTROL: "That control no longer works. Run the command again.",
    Obstacle.SELF_CHALLENGE: "You cannot challenge yourself. Pick a friend, or try `/computer`.",
    Obstacle.OTHER_BOT: "Other bots cannot play. Pick a person, or try `/computer`.",
    Obstacle.OPTED_OUT: "{name} has turned challenges off.",
    Obstacle.ALREADY_PENDING: "One like it is already waiting for an answer: {link}",
    Obstacle.JUST_DECLINED: "That challenge was just declined. You can try again {until}.",
    Obstacle.INVITATION_CLOSED: "That is no longer open: it has started, expired or been closed.",
    Obstacle.OWN_CHALLENGE: "That is your own challenge. Someone else has to answer it.",
    Obstacle.NOT_INVITED: "This challenge is for {name}. Make your own with `/challenge`.",
    Obstacle.OPEN_CHALLENGE: "This challenge is open to anyone, so there is no need to decline.",
    Obstacle.HOST_ONLY: "Only {name}, who set this game up, can do that.",
    Obstacle.ALREADY_SEATED: "You already have a seat.",
    Obstacle.NOT_SEATED: "You have no seat here to leave.",
    Obstacle.LOBBY_FULL: "All four seats are taken.",
    Obstacle.TOO_FEW_PLAYERS: "It takes two. Wait for someone to join, or press **Add computer**.",
    Obstacle.ENGINE_BUSY: "The computer is busy with other games. Wait a moment and try again.",
    Obstacle.ENGINE_FAILED: "The solver ran into a problem. Nothing is lost: please try again.",
    Obstacle.IN_RATED_GAME: "Finish your rated game of Four in a Row first: no help while it runs.",
}

_STORAGE_CAUSES = {
    "SQLITE_FULL": "my disk is full",
    "SQLITE_BUSY": "my database is locked",
    "SQLITE_LOCKED": "my database is locked",
    "SQLITE_READONLY": "my database is read-only",
    "CLOSED": "I am restarting",
}


def explain(refusal: Refusal) -> str:
    match refusal:
        case Refused(why=why, facts=facts):
            return SENTENCES[why].format_map({key: _shown(key, facts[key]) for key in facts})
        case AlreadyPending(invitation=other):
            where = link(other.place, other.message_id)
            return SENTENCES[Obstacle.ALREADY_PENDING].format(link=where)
        case StorageUnavailable(code=code):
            cause = _STORAGE_CAUSES.get("_".join(code.split("_")[:2]), "my storage is failing")
            return (
                f"I could not save or look that up, because {cause}. Nothing has changed, and no"
                " clock runs out meanwhile. Please try again shortly."
            )
        case UnreadableMatch(match_id=match_id):
            return f"I cannot read the record of game {match_id}. You can start another game."
    return str(refusal) or UNEXPECTED


def board_elsewhere(place: Place, message_id: int | None) -> str:
    """For a command whose own answer could not be the board."""
    return f"The board is here: {link(place, message_id)}" if message_id else BOARD_DELAYED


def _shown(key: str, fact: object) -> object:
    if isinstance(fact, datetime):
        return relative(fact)
    return escape(str(fact)) if key == "name" else fact
