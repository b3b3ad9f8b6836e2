"""The REST routes that the bot uses. Each gives a JSON value, or None for 204."""

from collections import Counter

from tests.process.standin import bodies, payloads

ROUTES = {}
_MESSAGE = "/channels/{channel}/messages/{message}"
_COMMANDS = "/applications/{application}/commands"
_WEBHOOK = "/webhooks/{application}/{token}"


def route(method, path):
    return lambda handler: ROUTES.setdefault((method, path), handler)


@route("GET", "/users/@me")
def get_me(discord, call):
    return payloads.user(payloads.BOT_ID)


@route("GET", "/oauth2/applications/@me")
def get_application(discord, call):
    return payloads.application()


@route("GET", "/gateway/bot")
def get_gateway(discord, call):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", _COMMANDS)
def get_commands(discord, call):
    return discord.commands


@route("PUT", _COMMANDS)
def put_commands(discord, call):
    bodies.check_commands(call.fields)
    added = {"application_id": call.path["application"], "version": "1", "nsfw": False}
    discord.commands = [
        _without_defaults(command) | added | {"id": str(payloads.snowflake())}
        for command in call.fields
    ]
    return discord.commands


def _without_defaults(value):
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    if not isinstance(value, dict):
        return value
    defaults = ("required", False), ("options", [])
    return {k: _without_defaults(v) for k, v in value.items() if (k, v) not in defaults}


@route("POST", "/channels/{channel}/messages")
def send(discord, call):
    return discord.messages.create(call.channel_id, call.fields, call.uploads)


@route("GET", _MESSAGE)
def fetch(discord, call):
    message = _message(discord, call)
    taps = discord.messages.reactions[message["id"]]
    reactions = [
        {"emoji": {"id": None, "name": emoji}, "count": n, "me": (payloads.BOT_ID, emoji) in taps}
        for emoji, n in Counter(emoji for _, emoji in taps).items()
    ]
    return message | {"reactions": reactions}


@route("PATCH", _MESSAGE)
def edit(discord, call):
    return discord.messages.edit(_message(discord, call), call.fields, call.uploads)


@route("DELETE", _MESSAGE)
def delete(discord, call):
    discord.messages.delete(_message(discord, call))


@route("PUT", _MESSAGE + "/reactions/{emoji}/@me")
def react(discord, call):
    discord.messages.react(_message(discord, call), payloads.BOT_ID, call.path["emoji"])


@route("DELETE", _MESSAGE + "/reactions/{emoji}/{user}")
def unreact(discord, call):
    discord.messages.unreact(_message(discord, call), int(call.path["user"]), call.path["emoji"])


@route("DELETE", _MESSAGE + "/reactions")
def clear_reactions(discord, call):
    discord.messages.reactions[_message(discord, call)["id"]].clear()


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(discord, call):
    path = call.path
    return discord.interactions.callback(
        path["interaction"], path["token"], call.fields, call.uploads
    )


@route("POST", _WEBHOOK)
def follow_up(discord, call):
    return discord.interactions.follow_up(call.path["token"], call.fields, call.uploads)


@route("PATCH", _WEBHOOK + "/messages/@original")
def edit_original(discord, call):
    return discord.interactions.edit_original(call.path["token"], call.fields, call.uploads)


@route("DELETE", _WEBHOOK + "/messages/@original")
def delete_original(discord, call):
    discord.interactions.delete_original(call.path["token"])


def _message(discord, call):
    return discord.messages.get(call.channel_id, call.path["message"])
