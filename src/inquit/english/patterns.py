"""Turning lists of words into parts of regular expressions."""

import re
from collections.abc import Iterable
from typing import Any, cast


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of the words. The longest is tried first, so that "Mrs" is not read as "Mr"."""
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def compiled_later(pattern: str) -> re.Pattern[str]:
    """As `re.compile`, but when first used. A long list of words takes time, which every command would pay."""
    return cast(re.Pattern[str], _Uncompiled(pattern))


class _Uncompiled:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern), name)
        setattr(self, name, found)
        return found
