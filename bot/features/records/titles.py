"""Seasons and tournaments that were won, for the hall of fame and for /stats."""

from dataclasses import dataclass
from datetime import datetime

from bot.chat.face import Faces
from bot.chat.markup import dotted, isolated, name_of
from bot.store import honours, members, tournaments
from bot.store.database import Database
from render.common.language import Language
from rules.match.state import Player

_MOST_NAMES = 3


@dataclass(frozen=True, slots=True)
class Title:
    event: str  # Its emoji and name, as markup.
    kind: str
    at: datetime
    winners: tuple[Player, ...]

    def line(self, say: Language, faces: Faces) -> str:
        face = faces.get(self.kind)
        return dotted(self.event, say(face.name) if face else None, say.day(self.at.date()))


async def latest(
    say: Language, db: Database, guild_id: int, limit: int, user_id: int | None = None
) -> list[Title]:
    """Won by anyone, or by that user. The newest first."""
    titles = [
        Title(f"🏆 {season_name(say, won.number)}", won.kind, won.last_moment, won.champions)
        for won in await honours.seasons_won(db, guild_id, user_id)
    ]
    events = await tournaments.titles(db, guild_id, limit, user_id)
    names = await members.names(db, guild_id, (p.id for won in events for p in won.winners))
    for won in events:
        winners = tuple(Player(p.id, names.get(p.id or 0, p.name)) for p in won.winners)
        titles.append(
            Title(f"🏅 {isolated(won.name) or say('Tournament')}", won.kind, won.at, winners)
        )
    return sorted(titles, key=lambda title: title.at, reverse=True)[:limit]


def season_name(say: Language, number: int) -> str:
    return say("Season {number}", number=number)


def bold_names(say: Language, players: tuple[Player, ...]) -> str:
    names = [f"**{name_of(say, player)}**" for player in players]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"+{len(names) - _MOST_NAMES + 1}"]
    return say.listing(names)
