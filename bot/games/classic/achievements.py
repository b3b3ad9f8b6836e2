"""What /stats tells of a player's games against the computer, and of their puzzles."""

from collections.abc import Mapping
from datetime import date

from bot.games.classic.starting import LEVEL_NAMES
from bot.store import profiles, puzzles
from bot.store.database import Database
from render.common.language import Language
from rules.engine.levels import Level


async def achievements(say: Language, db: Database, user_id: int, today: date) -> list[str]:
    streak = await puzzles.streak(db, user_id, today)
    solved = say(
        "🧠 Daily puzzle streak: {streak} (best {best})", streak=streak.current, best=streak.best
    )
    return [_best_level(say, await profiles.levels_beaten(db, user_id)), solved * bool(streak.best)]


def _best_level(say: Language, needed_hint: Mapping[str, bool]) -> str:
    beaten = [level for level in Level if level in needed_hint]
    if not beaten:
        return ""
    best, unaided = say(LEVEL_NAMES[beaten[-1]]), [lv for lv in beaten if not needed_hint[lv]]
    if not needed_hint[beaten[-1]]:
        return say("🤖 Best computer level beaten: **{level}**", level=best)
    if not unaided:
        return say("🤖 Best computer level beaten: **{level}** (with a hint)", level=best)
    return say(
        "🤖 Best computer level beaten: **{level}** (with a hint; {unaided} without)",
        level=best,
        unaided=say(LEVEL_NAMES[unaided[-1]]),
    )
