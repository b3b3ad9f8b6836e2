"""Stopping a search from another thread."""


class Cancelled(Exception):
    """The work was stopped through its `Cancel`."""


class Cancel:
    """A one-way switch that any thread may set. A search that holds it raises `Cancelled`."""

    __slots__ = ("flag",)

    def __init__(self) -> None:
        # Plain memory, so that compiled code can poll it without the GIL.
        self.flag = bytearray(1)

    def set(self) -> None:
        self.flag[0] = 1
