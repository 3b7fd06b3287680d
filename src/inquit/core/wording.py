"""Putting numbers and names into messages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

FEW = 5


def counted(number: int, thing: str, plural: str | None = None) -> str:
    """`1 word`, `2,000 words`."""
    return f"1 {thing}" if number == 1 else f"{number:,} {plural or thing + 's'}"


def in_words(names: Sequence[str | None], empty: str = "nobody") -> str:
    """`Hester, Giles and Ruth`."""
    words = [name or "unknown" for name in names]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or empty


def byline(metadata: Mapping[str, Any]) -> str:
    """`Ruth Vane, 1851`, or as much of that as is known."""
    return ", ".join(str(metadata[key]) for key in ("author", "year") if metadata.get(key))


def printable(text: str) -> str:
    """Without control characters, so that somebody's text cannot send commands to a terminal."""
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def first_few(names: Iterable[str]) -> str:
    """The first few names, and how many more there are."""
    every = list(names)
    listed = ", ".join(every[:FEW])
    left_out = len(every) - FEW
    return f"{listed} and {left_out:,} more" if left_out > 0 else listed


def capitalised(phrase: str) -> str:
    """With a capital first, and the rest as it is."""
    return phrase[:1].upper() + phrase[1:]
