"""Open challenges and lobbies, kept so that their buttons outlive a restart."""

import logging

from bot.store import codec
from bot.store.database import Database, Transaction, insert, one
from bot.store.records import Invitation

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
            invitations.append(codec.load_invitation(invitation_id, body))
        except (ValueError, LookupError, TypeError):
            log.error("Invitation %d cannot be read, and is skipped.", invitation_id)
    return invitations
