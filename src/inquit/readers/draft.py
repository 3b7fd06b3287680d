"""What every format is read into: a text in blocks, with whatever the file says about them."""

from dataclasses import dataclass, field
from typing import Any

# The kinds of block. All but BODY are rows of the `structure` table.
BODY = "body"
HEADING = "heading"
FRONT, BACK = "front matter", "back matter"
CONTENTS, LICENCE = "contents", "licence"
CAPTION, NOTE, EPIGRAPH = "caption", "note", "epigraph"
RUNNING_HEAD, PAGE_NUMBER, SEPARATOR = "running head", "page number", "separator"

# What a heading can open. All but DIVISION are kinds of chapter.
CHAPTER, PROLOGUE, EPILOGUE, LETTER, SECTION, DIVISION = (
    "chapter",
    "prologue",
    "epilogue",
    "letter",
    "section",
    "division",
)


@dataclass(slots=True)
class Block:
    """A paragraph, or something else that stands apart.

    `level` is a marked-up heading's level, from 1. `opens` is the unit that the markup says begins here, and
    `listed` says that the file's table of contents points here. `gap` counts the blank lines above.
    """

    start: int
    end: int
    kind: str = BODY
    level: int = 0
    opens: str = ""
    listed: bool = False
    gap: int = 1
    indented: bool = False

    def __len__(self) -> int:
        return self.end - self.start


@dataclass
class TextDraft:
    text: str
    blocks: list[Block]
    metadata: dict[str, Any] = field(default_factory=dict)
