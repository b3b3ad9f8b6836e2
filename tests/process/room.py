"""A channel of the stand-in: what its members see there, and what they do."""

import re
from dataclasses import dataclass

from bot.games.classic.board import KEYCAPS
from tests.process.standin import payloads
from tests.process.standin.bodies import controls
from tests.process.waiting import PATIENCE_SECONDS, until

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_USER_OPTION = 6


@dataclass(frozen=True)
class Board:
    """The public message of a match of either game, as a player reads it."""

    message: dict

    def _read(self, pattern):
        found = re.search(pattern, self.message["content"])
        return found and found[1]

    @property
    def match_id(self):
        return int(self._read(r"-# Game #(\d+)") or 0)

    @property
    def moves(self):
        return self._read(r"Moves: (\d+)") or ""

    @property
    def tiles_left(self):
        return int(left) if (left := self._read(r"(\d+) tiles? left")) else None

    @property
    def mover(self):
        return self._read(r"(\w+) to move")

    @property
    def series_goes_on(self):
        return bool(self._read(r"(Best of \d, game \d)"))

    @property
    def deadline(self):
        return int(self._read(r"time runs out <t:(\d+):R>") or 0)


def control(message, label):
    """By a button's label or a menu's placeholder."""
    return next(
        (c for c in controls(message) if c.get("label", c.get("placeholder")) == label), None
    )


class Room:
    def __init__(self, discord, channel_id, members=2):
        self.discord, self.id = discord, channel_id
        self.guild_id = discord.channels.guild_of(channel_id)
        self.seat([payloads.snowflake() for _ in range(members)])

    def seat(self, members):
        self.members = members
        self.ann, self.bob = members[:2]

    @property
    def messages(self):
        return self.discord.messages.by_channel[self.id].values()

    @property
    def threads(self):
        """Each as a room with the same members."""
        listed = self.discord.channels.threads.values()
        rooms = [Room(self.discord, thread.id) for thread in listed if thread.parent_id == self.id]
        for room in rooms:
            room.seat(self.members)
        return rooms

    def with_control(self, label):
        return next(message for message in reversed(self.messages) if control(message, label))

    @property
    def boards(self):
        return [board for board in map(Board, self.messages) if board.match_id]

    @property
    def board(self):
        return self.board_of(None)

    def board_of(self, match_id):
        """The newest board of that match, or of any."""
        newest_first = (board for board in map(Board, reversed(self.messages)) if board.match_id)
        return next((b for b in newest_first if match_id in (None, b.match_id)), None)

    @property
    def mover(self):
        name = self.board.mover
        return next(user for user in self.members if payloads.user(user)["username"] == name)

    def calls(self, since=0):
        """Those that name this channel, which answers to interactions do not."""
        return [call for call in self.discord.calls[since:] if call.channel_id == self.id]

    def slash(self, user, name, opponent=None, **options):
        listed = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        data = {"id": "1", "type": 1, "name": name, "options": listed}
        if opponent:
            listed.append({"name": "opponent", "type": _USER_OPTION, "value": str(opponent)})
            data["resolved"] = {"users": {str(opponent): payloads.user(opponent)}}
            if self.guild_id:
                data["resolved"]["members"] = {str(opponent): payloads.member(opponent)}
        return self.discord.interactions.send(self.id, user, data)

    def click(self, user, message, label, value=None):
        used = control(message, label)
        data = {"custom_id": used["custom_id"], "component_type": used["type"]}
        values = {"values": [value]} if value else {}
        return self.discord.interactions.send(self.id, user, data | values, message)

    def press(self, column):
        return self.click(self.mover, self.board.message, column)

    def react(self, column):
        tap = self.board.message, self.mover, list(KEYCAPS)[int(column) - 1]
        self.discord.messages.unreact(*tap)  # A player whose last tap is still on taps twice.
        self.discord.messages.react(*tap)

    async def answer(self, act):
        """The message that answers an interaction. A player repeats one that failed."""
        for _ in range(5):
            if answer := await answer_to(act()):
                return answer
        raise AssertionError("The bot answers nothing in time.")

    async def start(self, **options):
        challenge = await self.answer(
            lambda: self.slash(self.ann, "challenge", self.bob, first="challenger", **options)
        )
        self.click(self.bob, challenge, "Accept")
        await self.is_seeded()

    async def is_seeded(self):
        await until(lambda: self.board and self.board.mover)
        reactions = self.discord.messages.reactions[self.board.message["id"]]
        await until(lambda: len(reactions) == len(KEYCAPS))

    async def open_table(self, **options):
        lobby = await self.answer(lambda: self.slash(self.ann, "tiles", **options))
        lobby = await self.answer(lambda: self.click(self.bob, lobby, "Join"))
        self.click(self.ann, lobby, "Start")
        await until(lambda: self.board and self.board.mover)

    async def play(self, moves, by="press"):
        for column in moves:
            board = self.board
            getattr(self, by)(column)
            await self.shows(board.moves + column, board.match_id)

    async def choose_a_cell(self):
        """Gives the mover's panel."""
        panel = await self.answer(lambda: self.click(self.mover, self.board.message, "Play"))
        cell = control(panel, "Choose a cell")["options"][0]["value"]
        return await self.answer(lambda: self.click(self.mover, panel, "Choose a cell", cell))

    async def confirm(self, panel):
        before = self.board.tiles_left
        self.click(self.mover, panel, "Confirm")
        await until(lambda: not self.board.mover or self.board.tiles_left < before)

    async def shows(self, moves, match_id=None):
        await until(
            lambda: self.board_of(match_id).moves == moves, lambda: f"{moves} on {self.board}"
        )


async def answer_to(interaction, patience=PATIENCE_SECONDS):
    """None if the bot let it fail. It writes "…" in a placeholder that it is about to delete."""

    def is_answered():
        return interaction.answer and interaction.answer["content"] != "…"

    await until(lambda: is_answered() or interaction.has_failed, patience=patience)
    return interaction.answer
