"""Writing a draft piece by piece, for formats that are not already the text."""

import re
from dataclasses import replace
from typing import Any

from inquit.readers import plain
from inquit.readers.decoding import tidy
from inquit.readers.draft import BODY, LICENCE, Block, TextDraft

BLANK = "\n\n"
MAX_SHARE = 0.8  # of a book, that markup is believed to have set aside
_MARKS = "\"'“‘«‹„—–"
_SPACE = re.compile(r"[ \t\r\n\f\xa0]{2,}|[\t\r\n\f\xa0]")


class Composer:
    """Spaces and breaks wait for the next words, so that none is doubled and no block is empty.

    A new block takes its kind, level and indentation from `style`.
    """

    def __init__(self) -> None:
        self.style = Block(0, 0)
        self.length = 0
        self.opens, self.listed = "", False  # of the next block
        self._pieces: list[str] = []
        self._blocks: list[Block] = []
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
        self._waiting = BLANK if self._waiting == BLANK or (self._waiting == "\n" and not self.style.level) else "\n"

    def new_block(self) -> None:
        self._waiting = BLANK

    def attach(self, words: str) -> None:
        """Add to the last block, ahead of any waiting space or break."""
        self._pieces.append(words)
        self.length += len(words)
        self._blocks[-1].end = self.length

    def write_plain(self, text: str) -> None:
        """Text whose own line breaks matter."""
        text = tidy(text)
        for block in plain.draft(text).blocks:
            self.new_block()
            self._begin()
            self._blocks[-1].gap, self._blocks[-1].indented = block.gap, block.indented
            self.attach(text[block.start : block.end])
        self.new_block()

    def aside(self, kind: str, words: str) -> None:
        """A note or a page number that would interrupt a paragraph is put after it."""
        if words := " ".join(tidy(words).split()):
            self._asides.append((kind, words))

    def open_quotation(self, inner: str) -> None:
        """Supply the marks of an element that stands for them, unless the text has its own."""
        marked = inner.lstrip()[:1] in _MARKS or (not self._waiting and self._pieces[-1][-1] in _MARKS[:-2])
        self._quotes.append("" if marked and not self._unopened else "“‘"[sum(map(bool, self._quotes)) % 2])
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
            self._open(replace(self.style, opens=self.opens, listed=self.listed))
            self.opens, self.listed, marks = "", False, self._quotes
        elif self._waiting:
            self.attach(self._waiting)
        if any(marks):
            self.attach("".join(marks))
        self._waiting, self._glued, self._unopened = "", False, 0

    def _open(self, block: Block) -> None:
        if self._blocks:
            self._pieces.append(BLANK)
            self.length += len(BLANK)
        block.start = block.end = self.length
        self._blocks.append(block)

    def _flush_asides(self) -> None:
        for kind, words in self._asides:
            self._open(Block(0, 0, kind))
            self.attach(words)
        self._asides.clear()

    def draft(self, metadata: dict[str, Any] | None = None) -> TextDraft:
        self._flush_asides()
        text = "".join(self._pieces)
        _restore_story(self._blocks)
        return TextDraft(
            text, [part for block in self._blocks for part in plain.split_block(text, block)], metadata or {}
        )


def _restore_story(blocks: list[Block]) -> None:
    """An unclosed or misnamed element must not take the whole story with it."""
    sizes: dict[str, int] = {}
    for block in blocks:
        if block.kind != LICENCE:
            sizes[block.kind] = sizes.get(block.kind, 0) + len(block)
    total = sum(sizes.values())
    for block in blocks:
        if total > 5000 and sizes.get(block.kind, 0) > MAX_SHARE * total:
            block.kind = BODY
