"""The parts that the cogs work with."""

from dataclasses import dataclass
from random import Random

from bot.config import Config
from bot.sessions.background import Background
from bot.sessions.housekeeping import Housekeeping
from bot.sessions.invitations import Invitations
from bot.sessions.sessions import Clock, Sessions
from bot.sessions.thinking import ThinkingPool
from bot.sessions.throttle import Throttle
from bot.store.database import Database
from bot.ui.hearing import Hearing
from bot.ui.noticeboard import Noticeboard
from bot.ui.publisher import Publisher
from bot.ui.reactions import Reactions
from bot.ui.venue import Venues


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    clock: Clock
    rng: Random
    background: Background
    db: Database
    sessions: Sessions
    invitations: Invitations
    housekeeping: Housekeeping
    pool: ThinkingPool
    throttle: Throttle
    hearing: Hearing
    venues: Venues
    noticeboard: Noticeboard
    reactions: Reactions
    publisher: Publisher
