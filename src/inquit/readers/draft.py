"""What every format is read into: a text in blocks, with whatever the file says about them."""

from dataclasses import dataclass, field, replace
from typing import Any

from inquit.core import sections
from inquit.core.types import Span

# The kinds of block. All but BODY are rows of the `structure` table.
BODY = "body"
HEADING = sections.HEADING
FRONT = "front matter"
BACK = "back matter"
CONTENTS = "contents"
LICENCE = "licence"
CAPTION = "caption"
NOTE = "note"
EPIGRAPH = "epigraph"
RUNNING_HEAD = "running head"
PAGE_NUMBER = "page number"
SEPARATOR = sections.SEPARATOR
STRAY_MARK = sections.STRAY_MARK

# What a heading can open. All but DIVISION are kinds of chapter.
CHAPTER = "chapter"
PROLOGUE = "prologue"
EPILOGUE = "epilogue"
INTERLUDE = "interlude"
LETTER = "letter"
SECTION = sections.SECTION
DIVISION = "division"


@dataclass(slots=True)
class Block:
    """A paragraph, or something else that stands apart."""

    start: int
    end: int
    kind: str = BODY
    level: int = 0  # of a marked-up heading, from 1
    indented: bool = False
    centred: bool = False
    bold: bool = False

    # What the file shows at the block's top.
    gap: int = 1  # blank lines
    ruled: bool = False  # a rule, or another break that has no text
    new_page: bool = False
    opens: str = ""  # the unit that the markup says begins here
    listed: bool = False  # the table of contents points here
    label: str = ""  # what the table of contents, or a picture of a heading, calls this place
    number: str = ""  # what a word processor prints here by itself, such as "Chapter 3"

    def __len__(self) -> int:
        return self.end - self.start

    def part(self, start: int, end: int) -> "Block":
        """A stretch of this block. What stands at the block's top stays with the first part."""
        if start == self.start:
            return replace(self, end=end)
        return Block(start, end, self.kind, self.level, self.indented, self.centred, self.bold, self.gap)


@dataclass
class TextDraft:
    """`italics` holds those that markup shows, which leave no sign in the text."""

    text: str
    blocks: list[Block]
    metadata: dict[str, Any] = field(default_factory=dict)
    italics: list[Span] = field(default_factory=list)

    def words(self, block: Block) -> str:
        return self.text[block.start : block.end]
