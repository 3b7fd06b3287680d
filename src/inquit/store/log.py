"""The append-only logs of a book's corrections."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def read(folder: Path) -> tuple[Record, ...]:
    """Every record in the folder's logs, in the order in which they apply."""
    return ()


def append(folder: Path, records: Sequence[Record]) -> None:
    """Add the records that the folder does not have yet."""
