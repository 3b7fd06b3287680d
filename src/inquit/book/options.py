"""Checking the options of a table or a chart."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import TypeVar

from inquit.errors import UsageError

N = TypeVar("N", int, int | None)


def one_of(what: str, given: str, choices: Sequence[str], synonyms: Mapping[str, str] | None = None) -> str:
    """The choice that was meant, whatever its letter case, hyphens and spaces."""
    spellings = {choice: choice for choice in choices} | dict(synonyms or {})
    for spelling, choice in spellings.items():
        if _plain(spelling) == _plain(given):
            return choice
    raise UsageError(f"There is no {what} called {given!r}.", f"Choose from: {', '.join(choices)}.")


def at_least_one(what: str, given: N) -> N:
    return given if given is None else whole_number(what, given, 1)


def whole_number(what: str, given: int, least: int = 0) -> int:
    if not isinstance(given, Integral) or given < least:
        raise UsageError(f"`{what}` cannot be {given!r}.", f"Give a whole number, {least} or more.")
    return int(given)


def _plain(word: object) -> str:
    return re.sub(r"[\s_-]", "", str(word)).casefold()
