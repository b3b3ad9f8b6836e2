"""Interactions: one first answer within three seconds, then edits and followups by token."""

import time
from dataclasses import dataclass, field

from tests.process.standin import payloads
from tests.process.standin.bodies import Refusal

COMMAND, COMPONENT = 2, 3
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
SECONDS_TO_ANSWER = 3


@dataclass
class Interaction:
    channel_id: int
    clicked: dict | None
    sent_at: float = field(default_factory=time.monotonic)
    original: dict | None = None  # Set by the first answer.
    answer: dict | None = None  # The last message that it sent or edited.

    @property
    def has_failed(self):
        return self.original is None and time.monotonic() - self.sent_at > SECONDS_TO_ANSWER


class Interactions:
    def __init__(self, messages, gateway):
        self._messages, self._gateway = messages, gateway
        self._by_token = {}

    def send(self, channel_id, user_id, data, clicked=None):
        guild_id, kind = self._messages.guild_of(channel_id), COMPONENT if clicked else COMMAND
        event = payloads.interaction(guild_id, channel_id, user_id, kind, data)
        interaction = self._by_token[event["token"]] = Interaction(channel_id, clicked)
        self._gateway.dispatch(
            "INTERACTION_CREATE", event | ({"message": clicked} if clicked else {})
        )
        return interaction

    def callback(self, interaction_id, token, body, uploads):
        interaction, kind, fields = self._by_token[token], body["type"], body.get("data") or {}
        if interaction.original:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if interaction.has_failed:
            raise Refusal(404, 10062, "Unknown interaction")
        resource = {"type": kind}
        if kind == MESSAGE:
            message = self._messages.create(interaction.channel_id, fields, uploads)
            interaction.answer = resource["message"] = message
        elif kind == THINKING:
            loading = {"flags": fields.get("flags", 0) | payloads.LOADING}
            message = self._messages.create(interaction.channel_id, loading, {})
        elif kind == UPDATE:
            message = self._messages.edit(interaction.clicked, fields, uploads)
            interaction.answer = resource["message"] = message
        else:
            assert kind == DEFERRED_UPDATE
            message = interaction.clicked
        interaction.original = message
        receipt = {
            "id": interaction_id,
            "type": COMPONENT if interaction.clicked else COMMAND,
            "response_message_id": message["id"],
        }
        return {"interaction": receipt, "resource": resource}

    def edit_original(self, token, fields, uploads):
        interaction = self._answered(token)
        interaction.answer = self._messages.edit(interaction.original, fields, uploads)
        return interaction.answer

    def delete_original(self, token):
        self._messages.delete(self._answered(token).original)

    def follow_up(self, token, fields, uploads):
        interaction = self._answered(token)
        messages = self._messages.by_channel[interaction.channel_id]
        if messages.get(interaction.original["id"], {"flags": 0})["flags"] & payloads.LOADING:
            return self.edit_original(token, fields, uploads)
        interaction.answer = self._messages.create(interaction.channel_id, fields, uploads)
        return interaction.answer

    def _answered(self, token):
        interaction = self._by_token[token]
        if interaction.original is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        return interaction
