"""Checks request bodies against Discord's OpenAPI description, where there is a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

_BESIDE_THE_CHECKOUT = Path(__file__).parents[3] / "shared" / "discord-api-spec" / "openapi.json"
SPEC = Path(os.environ.get("DISCORD_API_SPEC", _BESIDE_THE_CHECKOUT))
IS_AVAILABLE = SPEC.is_file()


def problem(method, path, body):
    if body is None or not IS_AVAILABLE:
        return None
    for pattern, template in _routes(method):
        if pattern.fullmatch(path):
            error = next(_validator(method, template).iter_errors(body), None)
            return error and f"{error.instance_path}: {error.message[:300]}"
    return "no such route takes a body"


@cache
def _description():
    spec = json.loads(SPEC.read_text(encoding="utf-8"))
    # Discord writes ids as strings, but reads numbers too, and those are what discord.py sends.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


def _body_schema(method, template):
    operation = _description()["paths"][template].get(method.lower(), {})
    content = operation.get("requestBody", {}).get("content", {})
    return content.get("application/json", {}).get("schema")


@cache
def _routes(method):
    return [
        (re.compile(re.sub("{.*?}", "[^/]+", template)), template)
        for template in _description()["paths"]
        if _body_schema(method, template)
    ]


@cache
def _validator(method, template):
    schema = _body_schema(method, template) | {"components": _description()["components"]}
    return Draft202012Validator(schema)
