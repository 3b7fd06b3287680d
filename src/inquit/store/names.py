"""Names for files and folders that every system can hold."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def ascii_only(name: str) -> str:
    """Without accents, and without any letter that has no plain form."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


def hyphenated(name: str) -> str:
    """The lower-case words and the numbers of a name, joined by hyphens."""
    return "-".join(re.findall(r"[a-z0-9]+", name))


def folder_stem(slug: str) -> str:
    """A slug as the name of a book's folder: never empty, and never one that Windows keeps for a device."""
    return f"{slug}-book" if WINDOWS_DEVICES.fullmatch(slug.lower()) else slug or "book"


def numbered(stem: str) -> Iterator[str]:
    """`emma`, `emma-2`, `emma-3` and so on, to take the first that is free."""
    yield stem
    yield from (f"{stem}-{number}" for number in itertools.count(2))
