"""Who may take, leave or call off a seat at a challenge or a lobby. All pure."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from bot.sessions.obstacles import Obstacle
from bot.store.records import Invitation, Status
from rules.engine.levels import Level
from rules.games import ClassicGame, TileGame
from rules.match.house_rules import Patience
from rules.match.refusals import Refused
from rules.match.state import Match, Player, new_match
from rules.tiles.game import MAX_PLAYERS, MIN_PLAYERS

LIFETIME = timedelta(minutes=5)

_TILE_LEVEL = "tiles"


def classic_computer(level: Level) -> Player:
    return Player(None, f"Computer ({level})", level)


def tile_computer(number: int) -> Player:
    return Player(None, "Computer" if number == 1 else f"Computer {number}", _TILE_LEVEL)


def accepted(challenge: Invitation, player: Player) -> Invitation:
    _require_invited(challenge, player)
    return replace(challenge, players=(challenge.host, player), status=Status.STARTED)


def declined(challenge: Invitation, player: Player) -> Invitation:
    _require_invited(challenge, player)
    if challenge.named is None:
        raise Refused(Obstacle.OPEN_CHALLENGE)
    return replace(challenge, status=Status.DECLINED)


def cancelled(invitation: Invitation) -> Invitation:
    return replace(invitation, status=Status.CANCELLED)


def cancelled_by(invitation: Invitation, player: Player) -> Invitation:
    _require_host(invitation, player)
    return cancelled(invitation)


def joined(lobby: Invitation, player: Player, now: datetime) -> Invitation:
    if player.id and any(seated.id == player.id for seated in lobby.players):
        raise Refused(Obstacle.ALREADY_SEATED)
    if len(lobby.players) == MAX_PLAYERS:
        raise Refused(Obstacle.LOBBY_FULL)
    return replace(lobby, players=(*lobby.players, player), expires=now + LIFETIME)


def computer_added(lobby: Invitation, player: Player, now: datetime) -> Invitation:
    _require_host(lobby, player)
    return joined(lobby, tile_computer(1 + sum(p.is_computer for p in lobby.players)), now)


def left(lobby: Invitation, player: Player) -> Invitation:
    if player.id == lobby.host.id:
        return cancelled(lobby)
    staying = tuple(seated for seated in lobby.players if seated.id != player.id)
    if staying == lobby.players:
        raise Refused(Obstacle.NOT_SEATED)
    return replace(lobby, players=staying)


def started(lobby: Invitation, player: Player) -> Invitation:
    _require_host(lobby, player)
    if len(lobby.players) < MIN_PLAYERS:
        raise Refused(Obstacle.TOO_FEW_PLAYERS)
    return replace(lobby, status=Status.STARTED)


def deal(invitation: Invitation, patience: Patience, rng: Random, now: datetime) -> Match:
    players, settings, named = invitation.players, invitation.settings, invitation.named
    if invitation.variants is None:
        return new_match(players, settings, patience, ClassicGame(settings.first.seat(rng)), now)
    # Seat 0 starts, so the table turns until the starter sits there.
    chosen = [seat for seat, player in enumerate(players) if named and player.id == named.id]
    first = chosen[0] if chosen else rng.randrange(len(players))
    game = TileGame.deal(len(players), invitation.variants, rng)
    return new_match(players[first:] + players[:first], settings, patience, game, now)


def _require_invited(challenge: Invitation, player: Player) -> None:
    if player.id == challenge.host.id:
        raise Refused(Obstacle.OWN_CHALLENGE)
    if challenge.named and player.id != challenge.named.id:
        raise Refused(Obstacle.NOT_INVITED, name=challenge.named.name)


def _require_host(invitation: Invitation, player: Player) -> None:
    if player.id != invitation.host.id:
        raise Refused(Obstacle.HOST_ONLY, name=invitation.host.name)
