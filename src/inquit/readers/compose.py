"""Writing a draft piece by piece, for formats that are not already the text."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from inquit.core.types import Span
from inquit.readers import plain
from inquit.readers.decoding import tidy
from inquit.readers.draft import BODY, LICENCE, Block, TextDraft

BLANK = "\n\n"
SHORT_TEXT = 5000  # characters, in which markup is believed whatever it sets aside
MAX_SHARE = 0.8  # of a book, that markup is believed to have set aside
_OPENING_MARKS = "\"'“‘«‹„「『"
_DASHES = "—–"
_SPACE = re.compile(r"[ \t\r\n\f\xa0]{2,}|[\t\r\n\f\xa0]")


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False


class Composer:
    """Spaces and breaks wait for the next words, so that none is doubled and no block is empty.

    A new block takes its kind, level and alignment from `style`, and what stands at its top from `upcoming`, which
    holds values for a Block's fields. Words are written in `font`.
    """

    def __init__(self) -> None:
        self.style = Block(0, 0)
        self.upcoming: dict[str, Any] = {}
        self.font = Font()
        self.length = 0
        self.blocks: list[Block] = []
        self._italics: list[Span] = []
        self._pieces: list[str] = []
        self._waiting = BLANK
        self._glued = False
        self._asides: list[tuple[str, str]] = []
        self._quotes: list[str] = []
        self._unopened = 0

    def write(self, words: str | None) -> None:
        if not words:
            return
        words = _SPACE.sub(" ", tidy(words))
        if words[:1].isspace():
            self.space()
        if stripped := words.strip():
            self._begin()
            self.attach(stripped)
            self._note_font(stripped)
        if words[-1:].isspace():
            self.space()

    def space(self) -> None:
        if not self._glued:
            self._waiting = self._waiting or " "

    def glue(self) -> None:
        """Let no space come between the last words and the next."""
        if self._waiting != BLANK:
            self._waiting, self._glued = "", True

    def new_line(self) -> None:
        if self._waiting != BLANK:
            self._waiting = "\n"

    def line_break(self) -> None:
        """Two in a row make a paragraph, outside headings."""
        if self._waiting == "\n" and not self.style.level:
            self.new_block()
        else:
            self.new_line()

    def blank_lines(self, count: int = 1) -> None:
        """Widen the gap above the next block."""
        self.upcoming["gap"] = self.upcoming.get("gap", 1) + count

    @property
    def is_between_blocks(self) -> bool:
        return self._waiting == BLANK

    def new_block(self) -> None:
        self._waiting = BLANK

    def attach(self, words: str) -> None:
        """Add to the last block, ahead of any waiting space or break."""
        self._pieces.append(words)
        self.length += len(words)
        self.blocks[-1].end = self.length

    def write_plain(self, text: str) -> None:
        """Text whose own line breaks matter."""
        text = tidy(text)
        for block in plain.draft(text).blocks:
            self.new_block()
            self._begin()
            self.blocks[-1] = replace(self.blocks[-1], gap=block.gap, indented=block.indented, bold=False)
            self.attach(text[block.start : block.end])
        self.new_block()

    def aside(self, kind: str, words: str) -> None:
        """A note or a page number that would interrupt a paragraph is put after it."""
        if words := " ".join(tidy(words).split()):
            self._asides.append((kind, words))

    def open_quotation(self, inner: str) -> None:
        """Supply the marks of an element that stands for them, unless the text has its own."""
        mark_inside = inner.lstrip()[:1] in _OPENING_MARKS + _DASHES
        mark_before = not self._waiting and self._pieces[-1][-1] in _OPENING_MARKS
        has_marks = (mark_inside or mark_before) and not self._unopened
        depth = sum(map(bool, self._quotes))
        self._quotes.append("" if has_marks else "“‘"[depth % 2])
        self._unopened += 1

    def close_quotation(self, with_mark: bool = True) -> None:
        mark = self._quotes.pop()
        if self._unopened:
            self._unopened -= 1
        elif mark and with_mark:
            self.attach("”" if mark == "“" else "’")

    def _begin(self) -> None:
        marks = self._quotes[len(self._quotes) - self._unopened :]
        if self._waiting == BLANK:
            self._flush_asides()
            self._open(replace(self.style, bold=True, **self.upcoming))
            self.upcoming, marks = {}, self._quotes
        elif self._waiting:
            self.attach(self._waiting)
        if any(marks):
            self.attach("".join(marks))
        self._waiting, self._glued, self._unopened = "", False, 0

    def _note_font(self, words: str) -> None:
        """A block is bold if all its words are. Italic words with only a space between them make one span."""
        block, start = self.blocks[-1], self.length - len(words)
        if block.bold and not self.font.bold and any(map(str.isalnum, words)):
            block.bold = False
        if not self.font.italic:
            return
        if self._italics and self._italics[-1][1] >= max(start - 1, block.start):
            start, _ = self._italics.pop()
        self._italics.append((start, self.length))

    def _open(self, block: Block) -> None:
        if self.blocks:
            self._pieces.append(BLANK)
            self.length += len(BLANK)
        block.start = block.end = self.length
        self.blocks.append(block)

    def _flush_asides(self) -> None:
        for kind, words in self._asides:
            self._open(Block(0, 0, kind))
            self.attach(words)
        self._asides.clear()

    def draft(self, metadata: dict[str, Any] | None = None) -> TextDraft:
        self._flush_asides()
        text = "".join(self._pieces)
        _restore_story(self.blocks)
        return TextDraft(text, plain.split_blocks(text, self.blocks), metadata or {}, self._italics)


def _restore_story(blocks: list[Block]) -> None:
    """An unclosed or misnamed element must not take the whole story with it."""
    sizes: dict[str, int] = {}
    for block in blocks:
        if block.kind != LICENCE:
            sizes[block.kind] = sizes.get(block.kind, 0) + len(block)
    total = sum(sizes.values())
    for block in blocks:
        if total > SHORT_TEXT and sizes.get(block.kind, 0) > MAX_SHARE * total:
            block.kind = BODY
