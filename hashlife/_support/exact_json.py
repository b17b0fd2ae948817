"""Results as JSON, with every digit of every integer."""

import json
from collections.abc import Mapping, Sequence

from hashlife._support.numbers import to_decimal


def exact_json(value: object) -> str:
    """The value as JSON, even with an integer of more than 4,300 digits, which `json.dumps` refuses."""
    if type(value) is int:
        return to_decimal(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(key)}: {exact_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return "[" + ", ".join(map(exact_json, value)) + "]"
    return json.dumps(value)
