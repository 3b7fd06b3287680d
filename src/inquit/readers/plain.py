"""Plain text: where its paragraphs are, however it is wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median

from inquit.readers import ocr
from inquit.readers.decoding import read_text
from inquit.readers.draft import Block, Draft
from inquit.readers.limits import check_length
from inquit.readers.structure.headings import is_title, parse_heading

UNWRAPPED = 200  # a line this long was never wrapped
LONG_BLOCK = 3000  # blank lines further apart than this, on average, do not mark the paragraphs

_BLANK_LINES = re.compile(r"\n\s*\n")
_WIDE_BLANKS = re.compile(r"\n[^\S\n]*\n\s*\n")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_ENDS_SENTENCE = re.compile(r"(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)[.!?:…]|[-—](?=[\"'”’]))[\"'”’»_*)\]]*\Z")
_OPENS_SPEECH = "\"'“‘«—"

Span = tuple[int, int]


def read(path: Path) -> Draft:
    text = read_text(path)
    check_length(text, path.name)
    return ocr.restore(text) if ocr.is_paged(text) else draft(text)


def draft(text: str) -> Draft:
    """The blocks of a text, which is left exactly as it is."""
    spans = list(_between(text, _BLANK_LINES))
    if _is_double_spaced(text, spans):
        spans = list(_between(text, _WIDE_BLANKS))
    scarce = len(spans) == 1 or len(text) > LONG_BLOCK * len(spans)
    blocks, reached = [], 0
    for span in spans:
        for start, end in _paragraphs(text, *span, scarce):
            space = text[reached:start]
            indented = len(space.rpartition("\n")[2].expandtabs(4)) > 1
            blocks.append(Block(start, end, gap=space.count("\n") - 1, indented=indented))
            reached = end
    return Draft(text, blocks)


def _between(text: str, separator: re.Pattern[str]) -> Iterator[Span]:
    edges = [0, *(edge for found in separator.finditer(text) for edge in found.span()), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        piece = text[start:end]
        if stripped := piece.strip():
            start += len(piece) - len(piece.lstrip())
            yield start, start + len(stripped)


def _is_double_spaced(text: str, spans: list[Span]) -> bool:
    broken = sum(end - start < 100 and text[start].islower() for start, end in spans)
    return len(spans) > 10 and broken > len(spans) / 3


def _paragraphs(text: str, start: int, end: int, scarce: bool) -> list[Span]:
    """One run of lines, cut where paragraphs end with no blank line to show it."""
    first_break = text.find("\n", start, end)
    if first_break < 0 or not (scarce or _has_long_line(text, start, end)):
        return [(start, end)]
    lines = [found.span() for found in _LINE.finditer(text, start, end)]
    lengths = sorted(stop - at for at, stop in lines)
    width = lengths[len(lengths) * 9 // 10]
    whole = sum(bool(_ENDS_SENTENCE.search(text, max(at, stop - 8), stop)) for at, stop in lines)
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
        return False
    if width is None or below[0] - above[1] > margin + 1:
        return True
    has_room = len(line) + len(following.split(None, 1)[0]) < 0.92 * width
    if _ENDS_SENTENCE.search(line[-8:]):
        new_speaker = line[-1] in "\"'”’»" and following[0] in _OPENS_SPEECH
        return has_room or new_speaker or bool(parse_heading(following))
    return has_room and is_title(line)
