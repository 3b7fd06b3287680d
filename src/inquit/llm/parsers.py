"""From a reply's text to JSON of the shape that was asked for."""

import json
import re
from typing import Any

from inquit.llm.request import NOT_JSON, REFUSED, WRONG_SHAPE, Reply, UnusableError

# Servers that do not enforce the schema let a model think aloud first, or fence its JSON.
WRAPPING = re.compile(r"\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?(.*?)(?:```)?", re.S)
APOLOGY = re.compile(r"\s*(sorry|I['’]m sorry|I am sorry|I can['’]t|I cannot|I won['’]t|I['’]m (un|not )able)", re.I)
KINDS: dict[str, Any] = {"string": str, "integer": int, "array": list, "object": dict}


def parse(reply: Reply, schema: dict[str, Any]) -> dict[str, Any]:
    """The answer, or an `UnusableError`. A missing value is a fault, and never a zero or an empty list."""
    if reply.fault:
        raise UnusableError(reply.fault)
    try:
        answer = json.loads(WRAPPING.fullmatch(reply.content.rstrip())[1])  # type: ignore[index]
    except (ValueError, RecursionError):
        raise UnusableError(REFUSED if APOLOGY.match(reply.content) else NOT_JSON) from None
    if not fits(answer, schema):
        raise UnusableError(WRONG_SHAPE)
    return answer


def fits(value: Any, schema: dict[str, Any]) -> bool:
    """Whether the value has the types, properties and bounds of one of our schemas."""
    kind = schema["type"]
    if type(value) is not KINDS[kind]:
        return False
    if kind == "object":
        return all(name in value and fits(value[name], part) for name, part in schema["properties"].items())
    if kind == "array":
        return all(fits(item, schema["items"]) for item in value)
    return kind != "integer" or schema["minimum"] <= value <= schema["maximum"]
