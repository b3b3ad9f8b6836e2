from random import Random

import pytest

from rules.errors import Refused
from rules.match.house_rules import (
    Choices,
    First,
    Settings,
    Takebacks,
    settle,
    settle_against_computer,
)
from rules.match.refusals import Why

NOTHING = Choices()
CASUAL_SERVER = Choices(best_of=3, clock=30, takebacks=Takebacks.ONE, rated=False)


@pytest.mark.parametrize(
    ("given", "server", "settled"),
    [
        (NOTHING, NOTHING, Settings(1, 0, Takebacks.NONE, First.CHALLENGER, True)),
        (Choices(best_of=3), NOTHING, Settings(best_of=3, first=First.COIN)),
        (Choices(rated=False), NOTHING, Settings(takebacks=Takebacks.UNLIMITED, rated=False)),
        (Choices(rated=False, takebacks=Takebacks.NONE), NOTHING, Settings(rated=False)),
        (
            Choices(takebacks=Takebacks.ONE),
            Choices(rated=True),
            Settings(takebacks=Takebacks.ONE, rated=False),
        ),
        (NOTHING, CASUAL_SERVER, Settings(3, 30, Takebacks.ONE, First.COIN, False)),
        (Choices(best_of=1, clock=0, rated=True), CASUAL_SERVER, Settings()),
    ],
)
def test_a_given_option_beats_the_servers_default_which_beats_ours(given, server, settled):
    assert settle(given, server) == settled


@pytest.mark.parametrize("takebacks", [Takebacks.ONE, Takebacks.UNLIMITED])
def test_rated_with_takebacks_is_refused(takebacks):
    with pytest.raises(Refused) as refusal:
        settle(Choices(rated=True, takebacks=takebacks), NOTHING)
    assert refusal.value.why is Why.RATED_WITH_TAKEBACKS


def test_a_computer_game_is_casual_and_cannot_be_rated():
    assert settle_against_computer(NOTHING) == Settings(takebacks=Takebacks.UNLIMITED, rated=False)
    with pytest.raises(Refused) as refusal:
        settle_against_computer(Choices(rated=True))
    assert refusal.value.why is Why.RATED_WITH_COMPUTER


def test_only_the_coin_varies_who_starts():
    rng = Random(1)
    seats = {first: {first.seat(rng) for _ in range(20)} for first in First}

    assert seats == {First.CHALLENGER: {0}, First.OPPONENT: {1}, First.COIN: {0, 1}}
