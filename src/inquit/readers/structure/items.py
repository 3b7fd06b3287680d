"""The blocks that may be story, with their words and what each would be as a heading."""

import re
from dataclasses import dataclass, replace

from inquit.english.speech import DIALOGUE
from inquit.readers.draft import BODY, CHAPTER, CONTENTS, DIVISION, HEADING, LETTER, Block
from inquit.readers.structure.boilerplate import piece
from inquit.readers.structure.headings import MAX_HEADING, NUMERAL, Heading, is_title, parse_heading

NUMBERED = (CHAPTER, LETTER, DIVISION, NUMERAL)
LABEL_LEVEL = 9  # of a heading that only the table of contents has
_SPEECH = re.compile(r"\A[\"“‘「—]")
_PAGE_REFERENCE = re.compile(r"(?:   |\.\.\.|\. \. ) ?\d{1,3}\s*\Z")


@dataclass(slots=True)
class Item:
    """`opens` is the unit that begins here, once that is decided, and `title` the unit's whole heading.

    `adjoins` says that nothing has been set aside between the item above and this one.
    """

    block: Block
    words: str
    heading: Heading | None = None
    opens: str = ""
    title: str = ""
    adjoins: bool = True

    @property
    def role(self) -> str:
        return self.heading.role if self.heading else ""

    @property
    def number(self) -> int:
        return self.heading.number if self.heading else 0

    @property
    def style(self) -> str:
        return self.heading.style if self.heading else ""

    @property
    def rest(self) -> str:
        return self.heading.rest if self.heading else ""

    @property
    def numeral(self) -> str:
        return self.heading.numeral if self.heading else ""

    @property
    def is_prose(self) -> bool:
        """Whether it reads as part of a story, and not as a heading or a line of a title page."""
        if self.block.kind != BODY or self.block.level:
            return False
        return len(self.words) > MAX_HEADING or not (self.heading or is_title(self.words))


def prose_length(items: list[Item]) -> int:
    return sum(len(item.words) for item in items if item.is_prose)


def has_speech(item: Item) -> bool:
    return bool(_SPEECH.match(item.words) or DIALOGUE.search(item.words))


def has_dialogue(items: list[Item]) -> bool:
    """Whether tagged speech is as common as in a story, which it is not in a preface or in notes."""
    tagged = sum(bool(DIALOGUE.search(item.words)) for item in items)
    return tagged >= 3 and tagged >= len(items) / 10


def read_items(text: str, blocks: list[Block], pattern: re.Pattern[str] | None) -> tuple[list[Block], list[Item]]:
    """The blocks, with headings cut from any text that follows them directly, and an item for each candidate."""
    kept: list[Block] = []
    items = []
    for whole in blocks:
        if whole.kind not in (BODY, HEADING):
            kept.append(whole)
            continue
        for block in _cut_matches(text, whole, pattern) if pattern else _cut_headings(text, whole):
            items.append(read_item(text[block.start : block.end], block))
            items[-1].adjoins = not kept or kept[-1].kind in (BODY, HEADING)
            kept.append(block)
    return kept, _with_unwritten_headings(items)


def read_item(words: str, block: Block) -> Item:
    return Item(block, words, _heading(words, bool(block.level)))


def _with_unwritten_headings(items: list[Item]) -> list[Item]:
    """Add an item for each heading that the file shows without text: a picture, or a number that Word prints.

    Its block is empty and is in no table, so only the chapter's title comes of it.
    """
    labelled = [item for item in items if item.block.label]
    are_pictures = sum(item.is_prose for item in labelled) > len(labelled) / 2
    completed: list[Item] = []
    for item in items:
        block = item.block
        has_own_heading = block.level or item.heading or not (item.is_prose or are_pictures)
        if words := block.number or ("" if has_own_heading else block.label):
            level = block.level or LABEL_LEVEL
            unwritten = read_item(words, replace(block, end=block.start, level=level))
            is_said_above = completed and unwritten.heading and unwritten.heading == completed[-1].heading
            if not is_said_above:
                completed.append(unwritten)
                block.opens, block.listed = "", False
        completed.append(item)
    return completed


def _heading(words: str, marked_up: bool) -> Heading | None:
    lines = words.split("\n")
    first = parse_heading(lines[0].rstrip())
    if first and first.rest and _PAGE_REFERENCE.search(lines[0][-12:]):
        return Heading(CONTENTS, "list", rest=words)
    if len(lines) > 1 and not marked_up and (first or len(lines[0]) < 30):
        if first and first.role == CONTENTS:
            return first
        entries = [entry for line in lines if (entry := parse_heading(line.strip())) and entry.role in NUMBERED]
        if len(entries) > 1 and (len(entries) > 2 or entries[0].style == entries[1].style):
            return Heading(CONTENTS, "list", rest=words) if entries[-1].role != NUMERAL else None
    return parse_heading(words) if len(lines) > 1 and (first or len(words.split()) == 2) else first


def _cut_headings(text: str, block: Block) -> list[Block]:
    """`BOOK I`, `CHAPTER I` and the first paragraph may follow each other with no blank line."""
    cut: list[Block] = []
    while len(cut) < 3 and (end := text.find("\n", block.start, min(block.end, block.start + 120))) > 0:
        heading, rest = parse_heading(text[block.start : end].rstrip()), text[end : block.end].strip()
        if not heading or heading.role == CONTENTS or (heading.role == NUMERAL and heading.rest):
            break
        below = parse_heading(rest.partition("\n")[0].rstrip())
        if below and below.role in NUMBERED:
            if heading.role != DIVISION or below.role == DIVISION or (rest.count("\n") > 1 and len(rest) < MAX_HEADING):
                break
        elif block.level or rest[0].islower() or (len(rest) < MAX_HEADING and (heading.rest or is_title(rest))):
            break
        cut += piece(text, block, block.start, end)
        [block] = piece(text, block, end, block.end)
    return [*cut, block]


def _cut_matches(text: str, block: Block, pattern: re.Pattern[str]) -> list[Block]:
    """Make a block of each line that the user's pattern takes for a heading."""
    cut, reached, at = [], block.start, block.start
    lines = text[block.start : block.end].split("\n")
    for line in lines:
        if len(lines) > 1 and (pattern.fullmatch(line.strip()) or (at == block.start and matches(pattern, line))):
            cut += piece(text, block, reached, at) + piece(text, block, at, at + len(line))
            reached = at + len(line)
        at += len(line) + 1
    return cut + piece(text, block, reached, block.end)


def matches(pattern: re.Pattern[str], line: str) -> bool:
    return len(line) <= MAX_HEADING and "\n" not in line and bool(pattern.search(line.strip()))
