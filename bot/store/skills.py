"""The skills that a game's players would be rated from."""

from bot.store import ladders
from bot.store.database import Database
from bot.store.ladders import Period
from rules.match.state import Match
from rules.rating import Skill


async def by_seat(db: Database, guild_id: int, match: Match) -> list[Skill]:
    ladder = await ladders.find(db, guild_id, match.game.kind, Period.ALL)
    sql = "SELECT mean, uncertainty FROM ratings WHERE ladder_id = ? AND user_id = ?"
    found = [await db.read(sql, ladder, player.id) for player in match.players]
    return [Skill(*rows[0]) if rows else Skill() for rows in found]
