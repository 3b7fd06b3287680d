"""What a reader makes of a file."""

from dataclasses import dataclass, field
from typing import Any

from inquit.core.tables import Tables


@dataclass(frozen=True)
class Document:
    """A text with its `structure`, `paragraphs` and `chapters`, and any annotations that the file had.

    `metadata` holds title, author and year where they are known, and any other values that JSON can hold.
    """

    tables: Tables
    metadata: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
