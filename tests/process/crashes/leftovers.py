"""Public messages that a crash has left looking live, though no game stands behind them."""

from tests.process import stored
from tests.process.room import Board, control
from tests.process.standin.payloads import EPHEMERAL

ORPHAN_BOARDS = "orphan boards"
DEAD_INVITATIONS = "dead challenges and lobbies that look live"


def leftovers(database, rooms):
    """What each is, by its id. A game or an invitation has a right to one message, its newest."""
    with stored.connect(database) as db:
        sql = "SELECT id FROM invitations WHERE json_extract(body, '$.status') = 'open'"
        unclaimed = {str(number) for (number,) in db.execute(sql)}
    found, shown = {}, set()
    for message in (m for room in rooms for m in reversed(room.messages)):
        if message["flags"] & EPHEMERAL:
            continue
        if match_id := Board(message).match_id:
            if match_id in shown:
                found[message["id"]] = ORPHAN_BOARDS
            shown.add(match_id)
        elif button := control(message, "Accept") or control(message, "Join"):
            number = button["custom_id"].split(":")[1]
            if number not in unclaimed:
                found[message["id"]] = DEAD_INVITATIONS
            unclaimed.discard(number)
    return found
