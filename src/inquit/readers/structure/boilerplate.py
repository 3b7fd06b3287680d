"""What can be set aside by its wording alone: Project Gutenberg's text, bracketed notices, links and separators."""

import re
from collections.abc import Iterator
from dataclasses import replace

from inquit.core.marks import trimmed
from inquit.english.paratext import INLINE_NOTE, NAVIGATION, SPELT_BREAK
from inquit.readers.draft import (
    BODY,
    CAPTION,
    CONTENTS,
    FRONT,
    LICENCE,
    NOTE,
    PAGE_NUMBER,
    SEPARATOR,
    STRAY_MARK,
    Block,
)
from inquit.readers.structure.headings import parse_heading

HEADER_REACH = 30_000  # characters
NOTE_REACH, CAPTION_REACH = 12_000, 1500

SHORT_LINE = 100

Labelled = tuple[int, int, str]

_START = re.compile(
    r"\*\*\* ?START OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*\n]*(?:\n[^*\n]+)?\*+|.*)", re.I
)
_SMALL_PRINT_START = re.compile(r"(?<!\*)\*+ ?START\*+ ?THE SMALL PRINT", re.I)
_SMALL_PRINT_END = re.compile(r"\*END\*? ?THE SMALL PRINT.*(?:\n.*\*END\*)?", re.I)
_END = re.compile(r"\n[ *]*(?:END OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG|START:? FULL LICENSE)", re.I)
_LEGAL = re.compile(
    r"project\s+gutenberg|gutenberg\.(?:org|net)|\be-?texts?\b|small\s+print!|distributed\s+proofread|pgdp\.net"
    r"|copyright\s+laws|archive\.org|digitized\s+by",
    re.I,
)
_HEADER_FIELD = re.compile(r"(?:Title|Author|Release Date|Posting Date|Language|Edition|Character set|Year)\b.{0,12}:")
_CREDIT = re.compile(
    r"(?:This\s+(?:e-?book|file)\s+was\s+)?(?:produced|prepared|transcribed|scanned|proofed|typed)"
    r"(?:\s+and\s+\w+)?\s+(?:by|from)\s(?!.*\b(?:s?he|her|his)\b)|Credits:",
    re.I,
)
_BRACKETED = re.compile(
    r"\[\s*_?(?:(?P<caption>illustration|picture|frontispiece|plate|image|decoration|figure)"
    r"|(?P<note>footnote|sidenote|(?:transcriber|editor|translator|author|redactor)['’]?s?['’]?\s+note|note\s*[:.\d])"
    r"|(?P<licence>[^\[\]]{0,300}?(?:copyright|licen[cs]e|project\s+gutenberg|\be-?(?:text|book)\b|public\s+domain)))"
    r"|<<\s*THIS\s+ELECTRONIC[^>]{0,800}>>",
    re.I,
)
_BRACKET = re.compile(r"[\[\]]")
_PAGE = re.compile(r"[\[{(]\s*(?:p|pg|page)\.?\s*[\divxlc]+\s*[\]})]\Z", re.I)
_FOOTNOTE = re.compile(r"(?:\[\d{1,3}\]|\{\d{1,3}[a-z]?\}|\[[A-Z*]\]|[*†‡] ?(?=[A-Z][^*]*\Z))\s*\S")
_WORDY = re.compile(r"[^\W_]|[\"'“‘「『]")
_STRAY = re.compile(r"[\[\](){}?!,;:”’]+|\.{1,2}|[|-]")


def set_aside(text: str, blocks: list[Block]) -> list[Block]:
    """The blocks, cut at the edges of boilerplate and labelled."""
    licence = list(_licence(text, blocks))
    blocks = _carve(text, blocks, licence)
    blocks = _carve(text, blocks, list(_notices(text)))
    blocks = _carve(text, blocks, [(*found.span(), NOTE) for found in INLINE_NOTE.finditer(text)])
    story_start = licence[0][1] if licence and licence[0][0] == 0 else 0
    others = [block for block in blocks if block.kind == BODY]
    for at, block in enumerate(others):
        block.kind = _kind(text, block, block.start - story_start < 3000, len(others) - at < 12)
    return blocks


def _licence(text: str, blocks: list[Block]) -> Iterator[Labelled]:
    """Gutenberg's header and footer, in every book of a file that holds several."""
    if reached := _header_end(text, blocks):
        yield 0, reached, LICENCE
    while closing := _END.search(text, reached):
        following = _START.search(text, closing.end())
        reached = following.end() if following else len(text)
        yield closing.start(), reached, LICENCE
    if reached < len(text) and (small_print := _SMALL_PRINT_START.search(text, max(reached, len(text) - HEADER_REACH))):
        yield small_print.start(), len(text), LICENCE


def _header_end(text: str, blocks: list[Block]) -> int:
    """An old header ends with its small print, unless nothing follows that, when the story must come before it."""
    if start := _START.search(text, 0, HEADER_REACH):
        return start.end()
    if small_print := _SMALL_PRINT_END.search(text, 0, HEADER_REACH):
        rest = (block for block in blocks if block.start > small_print.start())
        return small_print.end() * any(not _LEGAL.search(text, block.start, block.end) for block in rest)
    return 0


def _notices(text: str) -> Iterator[Labelled]:
    reached = 0
    for found in _BRACKETED.finditer(text):
        if found.start() >= reached:
            reach = NOTE_REACH if found.lastgroup == "note" else CAPTION_REACH
            reached = _closing_bracket(text, found.start(), reach) if found.lastgroup else found.end()
            yield found.start(), reached, {"caption": CAPTION, "note": NOTE}.get(found.lastgroup or "", LICENCE)


def _closing_bracket(text: str, start: int, reach: int) -> int:
    """Where a bracket closes. One that never does ends with its paragraph."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start, start + reach):
        depth += 1 if bracket.group() == "[" else -1
        if depth == 0:
            return bracket.end()
        if depth > 3:
            break
    stop = text.find("\n\n", start, start + 400)
    return stop if stop > 0 else start + len(text[start : start + 80].partition("\n")[0])


def _carve(text: str, blocks: list[Block], spans: list[Labelled]) -> list[Block]:
    """Label what lies in the sorted, disjoint spans, cutting any block that lies partly outside."""
    carved, at = [], 0
    for block in blocks:
        while at < len(spans) and spans[at][1] <= block.start:
            at += 1
        if at == len(spans) or spans[at][0] >= block.end or block.kind == LICENCE:
            carved.append(block)
            continue
        reached, ahead = block.start, at
        while ahead < len(spans) and spans[ahead][0] < block.end:
            start, end, kind = spans[ahead]
            carved += piece(text, block, reached, max(start, reached))
            carved += piece(text, replace(block, kind=kind), max(start, reached), min(end, block.end))
            reached, ahead = min(end, block.end), ahead + 1
        carved += piece(text, block, reached, block.end)
    return carved


def piece(text: str, block: Block, start: int, end: int) -> list[Block]:
    """Part of a block, without the space around it: one block, or none."""
    start, end = trimmed(text, start, end)
    return [block.part(start, end)] if start < end else []


def _kind(text: str, block: Block, near_start: bool, near_end: bool) -> str:
    span = block.start, block.end
    if not _WORDY.search(text, *span):
        return STRAY_MARK if _STRAY.fullmatch(text, *span) else SEPARATOR
    if len(block) < SHORT_LINE and not block.level:
        if SPELT_BREAK.fullmatch(text, *span) and not parse_heading(text[block.start : block.end]):
            return SEPARATOR
        if NAVIGATION.fullmatch(text, *span) and "\n" not in text[block.start : block.end]:
            return CONTENTS
    if text[block.start] in "[{(*†‡":
        if _PAGE.match(text, *span):
            return PAGE_NUMBER
        if _FOOTNOTE.match(text, *span) and text[block.end - 1] != "*" and _is_called(text, block):
            return NOTE
    if (near_start or near_end) and len(block) < 1500 and _LEGAL.search(text, *span):
        return LICENCE
    return FRONT if near_start and (_CREDIT.match(text, *span) or _HEADER_FIELD.match(text, *span)) else BODY


def _is_called(text: str, note: Block) -> bool:
    """Whether a footnote's sign appears in the text above it."""
    sign = re.match(r"[\[{][^\]}]*.|.", text[note.start : note.start + 8])
    assert sign
    if len(sign.group()) > 1:
        return text.rfind(sign.group(), max(note.start - 2_000_000, 0), note.start) >= 0
    if len(note) > 700:
        return False
    above = text[max(note.start - 4000, 0) : note.start]
    return bool(re.search(rf"{re.escape(sign.group())}(?<=[\w.,;!?\"”’'(\[].)", above))
