"""The engine must not become a second opinion on a game that counts."""

from datetime import datetime

from bot.chat.refusals import Denied
from bot.store import matches
from bot.store.database import Database
from render.common.language import N_
from rules.classic.game import ClassicGame


async def require_no_rated_game(
    db: Database, user_id: int, begun_before: datetime | None = None
) -> None:
    since = await matches.rated_game_since(db, user_id, ClassicGame.kind)
    if since and (begun_before is None or since < begun_before):
        raise Denied(N_("Finish your rated game of Four in a Row first: no help while it runs."))
