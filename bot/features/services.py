"""The parts that features work with."""

from dataclasses import dataclass
from random import Random

from bot.chat.face import Faces
from bot.config import Config
from bot.delivery.boards import Boards
from bot.delivery.cards import Cards
from bot.delivery.channels import Channels
from bot.delivery.connection import ConnectionCheck
from bot.sessions.background import Background
from bot.sessions.housekeeping import Housekeeping
from bot.sessions.invitations import Invitations
from bot.sessions.sessions import Clock, Sessions
from bot.sessions.throttle import Throttle
from bot.sessions.workers import WorkerPool
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    faces: Faces
    clock: Clock
    rng: Random
    background: Background
    db: Database
    sessions: Sessions
    invitations: Invitations
    housekeeping: Housekeeping
    pool: WorkerPool
    throttle: Throttle
    connection: ConnectionCheck
    channels: Channels
    cards: Cards
    boards: Boards
