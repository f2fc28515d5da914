"""Strict JSON, which has no NaN or infinity although a damaged message or trace may."""

import json
from typing import Any

compact_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def finite(value: object) -> Any:
    """Return a copy in JSON's own types, with None for each number that is not finite."""
    return json.loads(json.dumps(value), parse_constant=lambda _: None)


def json_text(value: object) -> str:
    try:
        return compact_json(value)
    except ValueError:
        return compact_json(finite(value))
