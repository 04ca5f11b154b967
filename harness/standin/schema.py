"""Checks request bodies against Discord's OpenAPI description, where there is a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

_BESIDE_THE_CHECKOUT = Path(__file__).parents[3] / "shared" / "discord-api-spec" / "openapi.json"
SPEC = Path(os.environ.get("DISCORD_API_SPEC", _BESIDE_THE_CHECKOUT))
IS_AVAILABLE = SPEC.is_file()


def problem(method, path, body):
    if body is None or not IS_AVAILABLE:
        return None
    for pattern, validator in _validators(method):
        if pattern.fullmatch(path):
            error = best_match(validator.iter_errors(body))
            return error and f"{error.json_path}: {error.message[:300]}"
    return "no such route takes a body"


@cache
def _validators(method):
    spec = json.loads(SPEC.read_text(encoding="utf-8"))
    # Discord writes ids as strings, but reads numbers too, and those are what discord.py sends.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    validators = []
    for template, operations in spec["paths"].items():
        content = operations.get(method.lower(), {}).get("requestBody", {}).get("content", {})
        if "application/json" in content:
            schema = content["application/json"]["schema"] | {"components": spec["components"]}
            pattern = re.compile(re.sub("{.*?}", "[^/]+", template))
            validators.append((pattern, Draft202012Validator(schema)))
    return validators
