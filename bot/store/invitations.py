"""Open challenges and lobbies, kept so that their buttons outlive a restart."""

import json
import logging
from datetime import datetime

from bot.store import codec
from bot.store.database import Database, Transaction, insert, one
from bot.store.records import Invitation, Place, Status
from rules.match.state import Player

log = logging.getLogger(__name__)


async def create(tx: Transaction, invitation: Invitation) -> int:
    sql = "INSERT INTO invitations (guild_id, body) VALUES (?, ?)"
    return await insert(tx, sql, invitation.place.guild_id, codec.dump(invitation))


async def save(tx: Transaction, invitation: Invitation) -> None:
    await one(
        tx, "UPDATE invitations SET body = ? WHERE id = ?", codec.dump(invitation), invitation.id
    )


async def delete(tx: Transaction, invitation_id: int) -> None:
    await one(tx, "DELETE FROM invitations WHERE id = ?", invitation_id)


async def load_all(db: Database) -> list[Invitation]:
    invitations = []
    for invitation_id, body in await db.read("SELECT id, body FROM invitations"):
        try:
            invitations.append(_read(invitation_id, body))
        except (ValueError, LookupError, TypeError):
            log.error("Invitation %d cannot be read, and is skipped.", invitation_id)
    return invitations


def _read(invitation_id: int, text: str) -> Invitation:
    fields = json.loads(text)
    if "kind" not in fields:  # The first release told its two games apart by their variants.
        variants = fields["variants"]
        kind = "tiles" if variants else "classic"
        fields |= {"kind": kind, "options": variants or {}, "is_lobby": bool(variants)}
    return Invitation(
        id=invitation_id,
        place=Place(**fields["place"]),
        kind=fields["kind"],
        players=tuple(Player(**player) for player in fields["players"]),
        settings=codec.load_settings(fields["settings"]),
        expires=datetime.fromisoformat(fields["expires"]),
        named=fields["named"] and Player(**fields["named"]),
        options=fields["options"],
        is_lobby=fields["is_lobby"],
        status=Status(fields["status"]),
        message_id=fields["message_id"],
        rematch_of=fields["rematch_of"],
        thread_id=fields.get("thread_id"),
    )
