"""Who has asked to be called to their slow games by DM."""

from bot.store.database import Database, Transaction, one
from bot.store.records import DIRECT_MESSAGES, Place


async def dm_of(db: Database, user_id: int) -> Place | None:
    rows = await db.read("SELECT channel_id, language FROM dm_reminders WHERE user_id = ?", user_id)
    return next((Place(DIRECT_MESSAGES, channel, None, code) for channel, code in rows), None)


async def turn_on(db: Database, user_id: int, dm: Place) -> None:
    sql = "REPLACE INTO dm_reminders VALUES (?, ?, ?)"
    await db.execute(sql, user_id, dm.channel_id, dm.language)


async def turn_off(db: Database, user_id: int) -> None:
    await db.write(lambda tx: erase(tx, user_id))


async def export(db: Database, user_id: int) -> list[dict[str, object]]:
    dm = await dm_of(db, user_id)
    return [{"channel": str(dm.channel_id), "language": dm.language}] if dm else []


async def erase(tx: Transaction, user_id: int) -> None:
    await one(tx, "DELETE FROM dm_reminders WHERE user_id = ?", user_id)
