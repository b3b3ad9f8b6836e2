"""The panel that each player used last, for as long as Discord lets the bot edit it."""

from datetime import datetime, timedelta

from bot.chat.reply import Reply
from rules.match.state import Match

_TOKEN_LIFE = timedelta(minutes=14)


class OpenPanels:
    def __init__(self) -> None:
        self._by_seat: dict[tuple[int, int], tuple[Reply, datetime]] = {}

    def keep(self, match_id: int, seat: int, click: Reply, now: datetime) -> None:
        self._by_seat[match_id, seat] = click, now + _TOKEN_LIFE

    def take_outlived(self, match_id: int, match: Match, now: datetime) -> list[Reply]:
        """The clicks on panels whose players have no more turns to take."""
        seats = range(len(match.players)) if match.outcome else match.game.dropped
        taken = (self._by_seat.pop((match_id, seat), None) for seat in seats)
        return [click for click, expires in filter(None, taken) if now < expires]

    def forget_expired(self, now: datetime) -> None:
        self._by_seat = {seat: kept for seat, kept in self._by_seat.items() if now < kept[1]}
