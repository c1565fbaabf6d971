"""Request bodies against Discord's own API schema, when DISCORD_OPENAPI names it."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


@cache
def _operations():
    if not (path := os.environ.get("DISCORD_OPENAPI")):
        return []
    spec = json.loads(Path(path).read_text("utf-8"))
    # discord.py sends some ids as numbers. Discord takes them, though its schema does not say so.
    spec["components"]["schemas"]["SnowflakeType"] = {"type": ["string", "integer"]}
    found = []
    for template, methods in sorted(spec["paths"].items(), key=lambda item: item[0].count("{")):
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content", {}) if method != "parameters" else {}
            if "application/json" in content:
                schema = {**content["application/json"]["schema"], "components": spec["components"]}
                found.append((method.upper(), re.sub(r"\{\w+\}", "[^/]+", template), Draft202012Validator(schema)))
    return found


@cache
def _check(index, body):
    error = best_match(_operations()[index][2].iter_errors(json.loads(body)))
    assert error is None, f"{_operations()[index][1]}: {error.message[:300]} at {error.json_path}"


def validate(requests):
    """Returns how many bodies were checked."""
    checked = 0
    for request in requests:
        for index, (method, pattern, _) in enumerate(_operations()):
            if request.json is not None and method == request.method and re.fullmatch(pattern, request.path):
                _check(index, json.dumps(request.json))
                checked += 1
                break
    return checked
