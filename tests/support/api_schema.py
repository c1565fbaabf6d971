"""Request bodies against Discord's own API schema, when DISCORD_OPENAPI names it."""

import json
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator


@cache
def _specification():
    if not (path := os.environ.get("DISCORD_OPENAPI")):
        return {"paths": {}}
    spec = json.loads(Path(path).read_text("utf-8"))
    # discord.py sends some ids as numbers. Discord takes them, though its schema does not say so.
    spec["components"]["schemas"]["SnowflakeType"] = {"type": ["string", "integer"]}
    return spec


@cache
def _routes():
    """Return the pattern of each route that takes JSON, with its method and template. Fixed paths come first."""
    paths = _specification()["paths"]
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), method, template)
        for template in sorted(paths, key=lambda template: template.count("{"))
        for method, operation in paths[template].items()
        if method != "parameters" and "application/json" in operation.get("requestBody", {}).get("content", {})
    ]


@cache
def _validator(method, template):
    spec = _specification()
    schema = spec["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": spec["components"]}, validate_formats=False)


def validate(requests):
    for request in requests:
        if request.json is not None:
            _validate(request.method.lower(), request.path, json.dumps(request.json))


@lru_cache(maxsize=1024)
def _validate(method, path, body):
    """Every bot registers the same commands, which are by far the largest bodies."""
    for pattern, its_method, template in _routes():
        if its_method == method and pattern.fullmatch(path):
            _validator(method, template).validate(json.loads(body))
            return
