"""Every story's requests are checked against Discord's description. That check can fail."""

import discord
import pytest
from simcord import HttpLogEntry

from tests import discord_spec
from tests.stories.club import open_club

pytestmark = pytest.mark.skipif(
    not discord_spec.FILE.exists(),
    reason=f"No story's requests were checked, since there is no {discord_spec.FILE}",
)

SEND, ANSWER = ("POST", "/channels/1/messages"), ("POST", "/interactions/1/token/callback")
COMMANDS = "PUT", "/applications/1/commands"


def misfits(call, body=None, **params):
    return discord_spec.misfits([HttpLogEntry(*call, params, body, None)])


def with_button(**changes):
    button = {"type": 2, "style": 1, "custom_id": "a", "label": "A"} | changes
    return {"components": [{"type": 1, "components": [button]}]}


def test_good_requests_fit_with_ids_as_text_or_as_numbers():
    for message_id in ("12", 12):
        assert not misfits(SEND, with_button() | {"message_reference": {"message_id": message_id}})
    assert not misfits(ANSWER, {"type": 7, "data": with_button()}, with_response=1)
    assert not misfits(("GET", "/channels/1/messages"), limit=100, after=5)


@pytest.mark.parametrize(
    ("call", "body", "params", "fault"),
    [
        (SEND, with_button(label="x" * 81), {}, "body.components[0].components[0].label"),
        (SEND, with_button(type=99), {}, "body.components[0].components[0]"),
        (SEND, {"nonce": "x" * 26}, {}, "body.nonce"),
        (SEND, {"message_reference": {"message_id": "last"}}, {}, "message_id"),
        (SEND, None, {}, "no body"),
        (ANSWER, {"type": 7, "data": with_button(custom_id="")}, {}, "custom_id"),
        (ANSWER, {"type": 4, "data": with_button(style=9)}, {}, "style"),
        (COMMANDS, [{"name": "a", "description": "x" * 101}], {}, "body[0].description"),
        (("POST", "/channels/1/threads"), {"name": ""}, {}, "body"),
        (("GET", "/channels/1/messages"), None, {"limit": 101}, "limit"),
        (("GET", "/channels/1/messages"), None, {"page": 2}, "no parameter page"),
        (("GET", "/channels/None/messages"), None, {}, "channel_id"),
        (("PUT", "/channels/1/messages"), None, {}, "no such route"),
    ],
)
def test_a_bad_request_is_named_with_its_fault(call, body, params, fault):
    (misfit,) = misfits(call, body, **params)
    assert fault in misfit


async def test_a_story_fails_for_a_request_that_only_the_simulator_would_take(tmp_path):
    with pytest.raises(AssertionError, match=r"attachments\[0\].description"):
        async with open_club(tmp_path) as club:
            picture = discord.File(__file__, description="x" * 1025)
            await club.bot.get_channel(club.channel.id).send(file=picture)
