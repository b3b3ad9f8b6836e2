"""Why a match says no. The reasons are data, so that one place can put them into words."""

from enum import Enum, auto

from rules.errors import Refusal


class Refused(Refusal):
    """A refusal with a named reason, and the facts that its wording needs."""

    def __init__(self, why: Enum, **facts: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts


class Why(Enum):
    GAME_OVER = auto()
    NOT_A_PLAYER = auto()
    DROPPED_OUT = auto()
    NOT_YOUR_TURN = auto()  # name
    STALE = auto()
    NO_TAKEBACKS = auto()
    TAKEBACK_SPENT = auto()
    NOTHING_TO_UNDO = auto()
    ALREADY_ASKED = auto()
    ANSWER_FIRST = auto()
    NO_OFFER = auto()
    OWN_OFFER = auto()
    NO_DRAWS = auto()
    COMPUTER_PLAYS_ON = auto()
    NO_HINTS = auto()
    NO_REMATCH_YET = auto()
    REMATCH_STARTED = auto()
    OPPONENT_GONE = auto()
    OWN_RATED_GAME = auto()
    RATED_WITH_TAKEBACKS = auto()
    RATED_WITH_COMPUTER = auto()
    YOUNGER_WITH_OPEN_MISSIONS = auto()
