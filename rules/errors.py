"""How the rules say no. A refusal is data, and whoever shows it puts it into words."""

from enum import Enum


class Refusal(Exception):
    """A request that was turned down and changed nothing."""


class Refused(Refusal):
    """A refusal with a named reason, and the facts that its wording needs."""

    def __init__(self, why: Enum, **facts: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts


class IllegalMove(Refusal, ValueError):
    """A move that is malformed or that the rules forbid. `str()` gives the reason, in English."""
