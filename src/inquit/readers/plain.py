"""Plain text: where its paragraphs are, however it is wrapped."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from inquit.core.marks import trimmed
from inquit.core.types import Span
from inquit.readers.draft import Block, TextDraft
from inquit.readers.structure.headings import is_title, parse_heading

UNWRAPPED = 200  # a line this long was never wrapped
LONG_BLOCK = 3000  # blank lines further apart than this, on average, do not mark the paragraphs

_BLANK_LINES = re.compile(r"\n\s*\n")
_WIDE_BLANKS = re.compile(r"\n[^\S\n]*\n\s*\n")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_ENDS_SENTENCE = re.compile(r"(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)[.!?:…]|[-—](?=[\"'”’]))[\"'”’»_*)\]]*\Z")
_OPENS_SPEECH = "\"'“‘«—"


def draft(text: str) -> TextDraft:
    """The blocks of a text, which is left exactly as it is."""
    spans = list(_between(text, _BLANK_LINES))
    if is_wrapped([text[start:end] for start, end in spans]):  # double-spaced
        spans = list(_between(text, _WIDE_BLANKS))
    scarce = len(spans) == 1 or len(text) > LONG_BLOCK * len(spans)
    blocks, reached = [], 0
    for span in spans:
        for start, end in _paragraphs(text, *span, scarce):
            space = text[reached:start]
            indented = len(space.rpartition("\n")[2].expandtabs(4)) > 1
            blocks.append(Block(start, end, gap=space.count("\n") - 1, indented=indented))
            reached = end
    return TextDraft(text, blocks)


def split_block(text: str, block: Block) -> list[Block]:
    """A marked-up block, cut where it has only line breaks between its paragraphs."""
    spans = _paragraphs(text, block.start, block.end, len(block) > 2 * LONG_BLOCK)
    if len(spans) == 1:
        return [block]
    later = replace(block, opens="", listed=False)
    return [replace(later if start > block.start else block, start=start, end=end) for start, end in spans]


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line, max(len(line) - 8, 0)))


def is_wrapped(paragraphs: list[str]) -> bool:
    """Whether what seem to be paragraphs are only the lines of a wrapped text."""
    broken = sum(len(words) < 100 and words[0].islower() for words in paragraphs)
    return len(paragraphs) > 10 and broken > len(paragraphs) / 3


def _between(text: str, separator: re.Pattern[str]) -> Iterator[Span]:
    edges = [0, *(edge for found in separator.finditer(text) for edge in found.span()), len(text)]
    spans = (trimmed(text, *span) for span in zip(edges[::2], edges[1::2], strict=True))
    return ((start, end) for start, end in spans if start < end)


def _paragraphs(text: str, start: int, end: int, scarce: bool) -> list[Span]:
    """One run of lines, cut where paragraphs end with no blank line to show it."""
    first_break = text.find("\n", start, end)
    if first_break < 0 or not (scarce or _has_long_line(text, start, end)):
        return [(start, end)]
    lines = [found.span() for found in _LINE.finditer(text, start, end)]
    lengths = sorted(stop - at for at, stop in lines)
    width = lengths[len(lengths) * 9 // 10]
    whole = sum(ends_sentence(text[at:stop]) for at, stop in lines)
    margin = median(at - stop for (_, stop), (at, _) in pairwise(lines))
    by_line = width >= UNWRAPPED or whole > 0.7 * len(lines)
    cuts = [(a[1], b[0]) for a, b in pairwise(lines) if _breaks(text, a, b, None if by_line else width, margin)]
    edges = [start, *(edge for cut in cuts for edge in cut), end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _has_long_line(text: str, start: int, end: int) -> bool:
    return end - start > UNWRAPPED and max(map(len, text[start:end].split("\n"))) >= UNWRAPPED


def _breaks(text: str, above: Span, below: Span, width: int | None, margin: float) -> bool:
    line, following = text[slice(*above)], text[slice(*below)]
    if following[0].islower():
        return width is None and bool(parse_heading(line))
    if width is None or below[0] - above[1] > margin + 1:
        return True
    has_room = len(line) + len(following.split(None, 1)[0]) < 0.92 * width
    if ends_sentence(line):
        new_speaker = line[-1] in "\"'”’»" and following[0] in _OPENS_SPEECH
        return has_room or new_speaker or bool(parse_heading(following))
    return has_room and is_title(line)
