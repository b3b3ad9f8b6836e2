"""The two roots of everything the rules can say no with."""


class Refusal(Exception):
    """A request that was turned down and changed nothing."""


class IllegalMove(Refusal, ValueError):
    """A move that is malformed or that the rules forbid. `str()` gives the reason."""
