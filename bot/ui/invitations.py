"""The messages of a challenge and of a tile lobby."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.store.records import Invitation, Place, Status
from bot.ui import match_words
from bot.ui.board import DISCS
from bot.ui.markup import dotted, escape, lines, link, listing, relative
from bot.ui.screen import Screen, button, clipped
from rules.match.house_rules import First, Settings, Variants
from rules.match.state import Player
from rules.tiles.game import MAX_PLAYERS

_LONGEST_THREAD_NAME = 100
_VARIANT_RULES = {
    "younger": "**Younger Players**: no secret missions. Any row, square or L earns a card.",
    "open_missions": "**Open Missions**: everyone's missions are shown.",
    "double_handed": "**Double-Handed**: take two tiles, and play one.",
}


def invitation_screen(
    invitation: Invitation, *, ping: bool = False, at_limit: bool = False
) -> Screen:
    if invitation.status is not Status.OPEN:
        return Screen(_closed(invitation))
    if invitation.variants:
        return _lobby(invitation, invitation.variants)
    return _challenge(invitation, ping, at_limit)


def started_screen(invitation: Invitation, place: Place) -> Screen:
    names = [escape(player.name) for player in invitation.players]
    where = "" if place == invitation.place else f" The game is in {link(place, None)}."
    if invitation.variants:
        return Screen(f"🧩 The tile game of {listing(names)} has started.{where}")
    return Screen(f"✅ {names[1]} accepted {names[0]}'s challenge.{where}")


def joined_lobby(lobby: Invitation) -> str:
    return f"You have a seat in the rematch: {link(lobby.place, lobby.message_id)}"


def moved_to_thread(place: Place) -> Screen:
    return Screen(f"A game is running here, so the new one is in {link(place, None)}.")


def thread_name(players: Sequence[Player]) -> str:
    return clipped(" vs ".join(player.name for player in players), _LONGEST_THREAD_NAME)


def house_rules(settings: Settings) -> str:
    return dotted(
        "One game" if settings.best_of == 1 else f"Best of {settings.best_of}",
        match_words.clock(settings),
        match_words.TAKEBACKS[settings.takebacks],
        "rated" if settings.rated else "casual",
    )


def _challenge(challenge: Invitation, ping: bool, at_limit: bool) -> Screen:
    host, named = escape(challenge.host.name), challenge.named
    opponent = escape(named.name) if named else "whoever accepts"
    first = {
        First.CHALLENGER: f"{host} moves first",
        First.OPPONENT: f"{opponent} moves first",
        First.COIN: "a coin decides who moves first",
    }[challenge.settings.first]
    if named is None:
        opening = f"**{host} challenges anyone to Four in a Row!**"
    else:
        opening = f"{f'<@{named.id}>' if ping else opponent}, **{host} challenges you"
        opening += " to Four in a Row!**"
    content = lines(
        opening,
        dotted(f"{DISCS[0]} {host} vs {DISCS[1]} {opponent}", first),
        house_rules(replace(challenge.settings, rated=False) if at_limit else challenge.settings),
        f"-# Casual, since {match_words.DAILY_LIMIT}." if at_limit else None,
        f"-# Expires {relative(challenge.expires)}",
    )
    row = [
        button("Accept", "accept", challenge.id, style=ButtonStyle.success),
        button("Decline", "decline", challenge.id),
        button("Cancel", "cancel", challenge.id),
    ]
    return Screen(content, rows=[row], ping=named.id if named and ping else None)


def _lobby(lobby: Invitation, variants: Variants) -> Screen:
    seats = [escape(player.name) for player in lobby.players]
    seats[0] += " (host)"
    seats += ["*free*"] * (MAX_PLAYERS - len(seats))
    starts = "who starts is drawn by lot"
    if lobby.named:
        seated = any(player.id == lobby.named.id for player in lobby.players)
        starts = (
            f"{escape(lobby.named.name)} starts{'' if seated else ' if seated, or else by lot'}"
        )
    rated = lobby.settings.rated and not any(player.is_computer for player in lobby.players)
    chosen = [rule for name, rule in _VARIANT_RULES.items() if getattr(variants, name)]
    seats[-1] += "\n"  # Ends the list, or what follows would be part of its last item.
    content = lines(
        f"🧩 **{escape(lobby.host.name)} opens a tile game** for 2 to {MAX_PLAYERS} players.",
        *(f"{number}. {seat}" for number, seat in enumerate(seats, start=1)),
        *(chosen or ["Standard rules: the first to complete four secret missions wins."]),
        dotted("Rated" if rated else "Casual", match_words.clock(lobby.settings), starts),
        f"-# Expires {relative(lobby.expires)}. New to it? See `/rules`.",
    )
    rows = [
        [
            button("Join", "join", lobby.id, style=ButtonStyle.primary),
            button("Leave", "leave", lobby.id),
        ],
        [
            button("Add computer", "add-computer", lobby.id),
            button("Start", "start", lobby.id, style=ButtonStyle.success),
        ],
    ]
    return Screen(content, rows=rows)


def _closed(invitation: Invitation) -> str:
    what = (
        f"{escape(invitation.host.name)}'s {'tile lobby' if invitation.variants else 'challenge'}"
    )
    if invitation.status is Status.DECLINED and invitation.named:
        return f"{escape(invitation.named.name)} declined {what}."
    return f"{what} {'has expired' if invitation.status is Status.EXPIRED else 'was cancelled'}."
