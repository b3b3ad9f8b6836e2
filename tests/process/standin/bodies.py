"""Reads a request's body, and refuses what is beyond Discord's documented limits."""

import json
from dataclasses import dataclass

INVALID_BODY = 50035


class Refusal(Exception):
    def __init__(self, status, code, message):
        self.status, self.code, self.message = status, code, message


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes


async def read(request):
    """The JSON of a request, and its uploads by number."""
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else {}), {}
    fields, uploads = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            fields = json.loads(await part.text())
        else:
            number = int(part.name.removeprefix("files[").removesuffix("]"))
            uploads[number] = Upload(part.filename, bytes(await part.read()))
    return fields, uploads


def controls(message):
    return [control for row in message.get("components") or [] for control in row["components"]]


def check_message(fields, uploads):
    _length("content", fields.get("content"), 0, 2000)
    _length("nonce", fields.get("nonce"), 0, 25)
    _length("embeds", fields.get("embeds"), 0, 10)
    for embed in fields.get("embeds") or []:
        _length("embed description", embed.get("description"), 0, 4096)
    for upload in uploads.values():
        _length("upload", upload.data, 1, 10 * 2**20)
    for attachment in fields.get("attachments") or []:
        _length("alt text", attachment.get("description"), 0, 1024)
    _length("rows", fields.get("components"), 0, 5)
    for row in fields.get("components") or []:
        has_menu = any("options" in control for control in row["components"])
        _length("row", row["components"], 1, 1 if has_menu else 5)
    ids = [control["custom_id"] for control in controls(fields) if "url" not in control]
    if len(set(ids)) < len(ids):
        raise Refusal(400, INVALID_BODY, "custom_id is not unique")
    for custom_id in ids:
        _length("custom_id", custom_id, 1, 100)
    for control in controls(fields):
        _length("label", control.get("label"), 0, 80)
        if "options" in control:
            _length("options", control["options"], 1, 25)
        for option in control.get("options", []):
            for key in ("label", "value", "description"):
                _length(f"option {key}", option.get(key), 0, 100)


def check_commands(commands):
    _length("commands", commands, 0, 100)
    for command in commands:
        _length("options", command.get("options"), 0, 25)
        is_menu = command.get("type", 1) != 1
        for named in (command, *command.get("options", [])):
            _length("name", named["name"], 1, 32)
            _length("description", named.get("description"), *((0, 0) if is_menu else (1, 100)))
            _length("choices", named.get("choices"), 0, 25)


def _length(what, value, least, most):
    if not least <= len(value or ()) <= most:
        raise Refusal(400, INVALID_BODY, f"{what} must be between {least} and {most} in length")
