"""Reasons for a refusal that lie outside a match's rules. Comments list each one's facts."""

from enum import Enum, auto


class Obstacle(Enum):
    NO_GAME_HERE = auto()
    NO_SUCH_GAME = auto()  # number
    NO_PAST_GAME = auto()
    NO_GAME_TO_REVIEW = auto()
    STILL_IN_PLAY = auto()
    NO_MOVES = auto()
    NOT_REVIEWABLE = auto()
    TOO_LATE = auto()
    CHANNEL_BUSY = auto()  # link
    WRONG_CHANNEL = auto()  # channels
    SERVER_FULL = auto()  # limit
    TOO_FAST = auto()  # until
    BOT_LACKS = auto()  # permissions
    MEMBER_LACKS = auto()  # permissions
    SERVERS_ONLY = auto()
    UNKNOWN_CONTROL = auto()
    SELF_CHALLENGE = auto()
    OTHER_BOT = auto()
    OPTED_OUT = auto()  # name
    ALREADY_PENDING = auto()  # link
    JUST_DECLINED = auto()  # until
    INVITATION_CLOSED = auto()
    OWN_CHALLENGE = auto()
    NOT_INVITED = auto()  # name
    OPEN_CHALLENGE = auto()
    HOST_ONLY = auto()  # name
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    LOBBY_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    ENGINE_BUSY = auto()
    ENGINE_FAILED = auto()
    IN_RATED_GAME = auto()
