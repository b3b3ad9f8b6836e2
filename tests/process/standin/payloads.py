"""Discord's objects, with the fields that it always sends."""

from itertools import count

from bot.chat.permissions import NEEDED

BOT_ID = 900_000_000_000_000_001  # Also its application's.
EPHEMERAL, LOADING = 1 << 6, 1 << 7
PERMISSIONS = str(NEEDED.value)

_SOME_TIME = "2026-01-01T00:00:00+00:00"
milliseconds = count(1 << 38)


def snowflake():
    return next(milliseconds) << 22


def shard_of(guild_id, shard_count):
    return (guild_id >> 22) % shard_count


def user(user_id):
    name = "bot" if user_id == BOT_ID else f"user{(user_id >> 22) % 100_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _SOME_TIME,
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def application():
    return {
        "id": str(BOT_ID),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def channel(channel_id):
    return {
        "id": str(channel_id),
        "type": 0,
        "name": "play",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channel_ids):
    return {
        "id": str(guild_id),
        "name": "club",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 100,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(channel_id) for channel_id in channel_ids],
    }


def blank_message(guild_id, channel_id):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "guild_id": str(guild_id),
        "author": user(BOT_ID),
        "type": 0,
        "flags": 0,
        "content": "",
        "timestamp": _SOME_TIME,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
    }


def attachment(upload, description):
    return {
        "id": str(snowflake()),
        "filename": upload.filename,
        "description": description,
        "size": len(upload.data),
        "url": "",
        "proxy_url": "",
    }


def interaction(guild_id, channel_id, user_id, kind, data):
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "data": data,
        "token": f"interaction-secret-{interaction_id}",
        "version": 1,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(channel_id),
        "member": member(user_id) | {"permissions": PERMISSIONS},
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
    }


def reaction(message, user_id, emoji):
    return {
        "user_id": str(user_id),
        "guild_id": message["guild_id"],
        "channel_id": message["channel_id"],
        "message_id": message["id"],
        "emoji": {"id": None, "name": emoji},
        "burst": False,
        "type": 0,
    }
