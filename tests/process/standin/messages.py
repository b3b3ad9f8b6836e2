"""The messages in every channel, and their reactions."""

from collections import defaultdict

from tests.process.standin import bodies, payloads
from tests.process.standin.bodies import Refusal


class Messages:
    """A message is replaced and never changed, so one that was handed out stays as it was."""

    def __init__(self, guilds, gateway):
        self._guilds, self._gateway = guilds, gateway
        self.by_channel = defaultdict(dict)
        self.versions = []  # Everything that was ever shown, in order.
        self.uploads = {}  # The newest of each message.
        self.reactions = defaultdict(set)
        self._nonces = {}

    def guild_of(self, channel_id):
        for guild_id, channel_ids in self._guilds.items():
            if int(channel_id) in channel_ids:
                return guild_id
        raise Refusal(404, 10003, "Unknown Channel")

    def get(self, channel_id, message_id):
        try:
            return self.by_channel[int(channel_id)][str(message_id)]
        except KeyError:
            raise Refusal(404, 10008, "Unknown Message") from None

    def latest(self, message):
        return self.get(message["channel_id"], message["id"])

    def create(self, channel_id, fields, uploads):
        if fields.get("enforce_nonce") and fields["nonce"] in self._nonces:
            return self.latest(self._nonces[fields["nonce"]])
        flags = fields.get("flags", 0)
        if not (
            fields.get("content") or fields.get("embeds") or uploads or flags & payloads.LOADING
        ):
            raise Refusal(400, 50006, "Cannot send an empty message")
        blank = payloads.blank_message(self.guild_of(channel_id), channel_id) | {"flags": flags}
        message = self._show("MESSAGE_CREATE", blank, fields, uploads)
        if "nonce" in fields:
            self._nonces[fields["nonce"]] = message
        return message

    def edit(self, message, fields, uploads):
        loaded = self.latest(message) | {"flags": message["flags"] & ~payloads.LOADING}
        return self._show("MESSAGE_UPDATE", loaded, fields, uploads)

    def delete(self, message):
        del self.by_channel[int(message["channel_id"])][self.latest(message)["id"]]
        self._tell("MESSAGE_DELETE", message)

    def react(self, message, user_id, emoji):
        if (user_id, emoji) not in self.reactions[message["id"]]:
            self.reactions[message["id"]].add((user_id, emoji))
            event = payloads.reaction(message, user_id, emoji)
            self._gateway.dispatch(
                "MESSAGE_REACTION_ADD", event | {"member": payloads.member(user_id)}
            )

    def unreact(self, message, user_id, emoji):
        if (user_id, emoji) in self.reactions[message["id"]]:
            self.reactions[message["id"]].remove((user_id, emoji))
            event = payloads.reaction(message, user_id, emoji)
            self._gateway.dispatch("MESSAGE_REACTION_REMOVE", event)

    def _show(self, event, message, fields, uploads):
        bodies.check_message(fields, uploads)
        message = message | {
            key: fields[key] or type(message[key])()
            for key in ("content", "embeds", "components")
            if key in fields
        }
        if "attachments" in fields:
            message["attachments"] = [
                payloads.attachment(uploads[int(listed["id"])], listed.get("description"))
                for listed in fields["attachments"]
            ]
            self.uploads[message["id"]] = list(uploads.values())
        self.by_channel[int(message["channel_id"])][message["id"]] = message
        self.versions.append(message)
        self._tell(event, message)
        return message

    def _tell(self, event, message):
        if not message["flags"] & payloads.EPHEMERAL:
            self._gateway.dispatch(event, message)
