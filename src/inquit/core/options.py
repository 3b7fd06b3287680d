"""Checking the options that users give."""

import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeVar

from inquit.errors import UsageError

Names = str | Iterable[str]
N = TypeVar("N", int, int | None)


def one_of(what: str, given: str, choices: Sequence[str], synonyms: Mapping[str, str] | None = None) -> str:
    """The choice that was meant, whatever its letter case, hyphens and spaces."""
    spellings = {choice: choice for choice in choices} | dict(synonyms or {})
    for spelling, choice in spellings.items():
        if _plain(spelling) == _plain(given):
            return choice
    raise no_such(what, given, choices)


def no_such(what: str, given: object, choices: Iterable[str]) -> UsageError:
    return UsageError(f"There is no {what} called {given!r}.", f"Choose from: {', '.join(choices)}.")


def several(given: Any) -> list[Any]:
    """One value or many, as a list."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | Mapping) else [given]


def comma_separated(given: Names) -> list[str]:
    """One name or many, any of which may be several with commas between them."""
    return [name.strip() for item in several(given) for name in item.split(",") if name.strip()]


def at_least_one(what: str, given: N) -> N:
    return given if given is None else whole_number(what, given, 1)


def whole_number(what: str, given: int, least: int = 0) -> int:
    if not isinstance(given, Integral) or given < least:
        raise UsageError(f"`{what}` cannot be {given!r}.", f"Give a whole number, {least} or more.")
    return int(given)


def _plain(word: object) -> str:
    return re.sub(r"[\s_-]", "", str(word)).casefold()
