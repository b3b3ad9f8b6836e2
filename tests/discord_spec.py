"""Checks requests against Discord's own description of its API.

That is `specs/openapi.json` of github.com/discord/discord-api-spec, saved at FILE.
"""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

FILE = Path(__file__).resolve().parents[2] / "shared" / "discord-api-spec" / "openapi.json"


def misfits(requests):
    """What is wrong with requests that have `method`, `path`, `params` and `json`."""
    if not FILE.exists():
        return []  # test_discord_spec.py reports the skip.
    return [
        f"{request.method} {request.path}: {problem}"
        for request in requests
        for problem in _problems(request)
    ]


def _problems(request):
    for pattern, operations in _routes():
        if (found := pattern.fullmatch(request.path)) and request.method.lower() in operations:
            break
    else:
        yield "no such route"
        return
    operation = operations[request.method.lower()]
    listed = (*operations.get("parameters", ()), *operation.get("parameters", ()))
    schemas = {parameter["name"]: parameter["schema"] for parameter in listed}
    for name, value in (found.groupdict() | request.params).items():
        if name in schemas:
            yield from _errors(name, _from_url(value, schemas[name]), schemas[name])
        elif name != "use_nested_fields":  # discord.py adds it to every forum post.
            yield f"no parameter {name}"
    body = operation.get("requestBody")
    if body and request.json is not None:
        yield from _errors("body", request.json, body["content"]["application/json"]["schema"])
    elif body and body.get("required"):
        yield "no body"
    elif request.json:
        yield "takes no body"


def _from_url(value, schema):
    """A URL holds only text, and discord.py writes a boolean there as 1 or as true."""
    text = str(value)
    if schema.get("type") == "boolean":
        return {"1": True, "true": True, "0": False, "false": False}.get(text.lower(), text)
    return int(text) if schema.get("type") == "integer" and text.isdigit() else text


def _errors(name, value, schema):
    if error := best_match(_Validator(schema).iter_errors(value)):
        yield f"{name}{error.json_path[1:]}: {error.message[-300:]}"


@cache
def _spec():
    spec = json.loads(FILE.read_text("utf-8"))
    # Discord takes an id as a number too, and discord.py sends some that way.
    spec["components"]["schemas"]["SnowflakeType"] |= {"type": ["string", "integer"], "minimum": 0}
    return spec


@cache
def _routes():
    """The most literal first, so that `@original` is not taken for a message's id."""
    paths = sorted(_spec()["paths"].items(), key=lambda item: item[0].count("{"))
    return [(re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), ops) for path, ops in paths]


def _named(reference):
    return _spec()["components"]["schemas"][reference.rpartition("/")[2]]


def _follow(_validator, reference, value, _schema):
    if error := _error_of(reference, json.dumps(value)):
        yield ValidationError(error.message, path=error.absolute_path)


@lru_cache(maxsize=20_000)
def _error_of(reference, text):
    """Remembered, since stories send the same rows and buttons again and again."""
    return best_match(_Validator(_named(reference)).iter_errors(json.loads(text)))


def _by_type(keyword):
    """Tries only the alternatives of a value's `type`. That is quicker, and names the fault."""

    def check(validator, alternatives, value, schema):
        if isinstance(value, dict):
            alternatives = [a for a in alternatives if _may_be(a, value)] or alternatives
        if len(alternatives) == 1:
            return validator.descend(value, alternatives[0])
        return Draft202012Validator.VALIDATORS[keyword](validator, alternatives, value, schema)

    return check


def _may_be(schema, value):
    schema = _named(schema["$ref"]) if "$ref" in schema else schema
    types = schema.get("properties", {}).get("type", {}).get("enum")
    is_other_type = types and value.get("type") is not None and value["type"] not in types
    return schema.get("type") != "null" and not is_other_type


_Validator = validators.extend(
    Draft202012Validator, {"$ref": _follow, "oneOf": _by_type("oneOf"), "anyOf": _by_type("anyOf")}
)
