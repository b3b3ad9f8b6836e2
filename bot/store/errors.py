"""How storage fails."""

from rules.errors import Refusal


class DatabaseUnusable(Exception):
    """The bot cannot start on this file. `str()` is one line for the operator."""


class StorageUnavailable(Refusal):
    """A read or write failed and changed nothing. It may work later."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code  # SQLite's name for the error, such as SQLITE_FULL.


class UnreadableMatch(Refusal):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"match {match_id} cannot be read")
        self.match_id = match_id
