"""Plain text: where its paragraphs are, however it is wrapped."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from inquit.core.marks import trimmed
from inquit.core.types import Span
from inquit.english.speech import DIALOGUE
from inquit.readers.draft import Block, TextDraft
from inquit.readers.structure.headings import is_title, parse_heading

UNWRAPPED = 200  # a line this long was never wrapped
LONG_BLOCK = 3000  # blank lines further apart than this, on average, do not mark the paragraphs
SAMPLES = 40  # places at which a text's layout is looked at
TAB = 4  # columns

_BLANK_LINES = re.compile(r"\n\s*\n")
_WIDE_BLANKS = re.compile(r"\n[^\S\n]*\n\s*\n")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_ENDS_SENTENCE = re.compile(r"(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)[.!?:…]|[-—](?=[\"'”’]))[\"'”’»」』_*)\]]*\Z")
_OPENS_SPEECH = "\"'“‘«「『—"
_CLOSES_SPEECH = "\"'”’»」』"


class _Row(NamedTuple):
    """A line without the space around it. `indent` is in columns."""

    start: int
    end: int
    words: str
    indent: int


def draft(text: str) -> TextDraft:
    """The blocks of a text, which is left exactly as it is."""
    runs = list(_between(text, _BLANK_LINES))
    if is_wrapped([text[start:end] for start, end in runs]):  # double-spaced
        runs = list(_between(text, _WIDE_BLANKS))
    scarce = len(runs) == 1 or len(text) > LONG_BLOCK * len(runs) or _hold_paragraphs(text, runs)
    spans = [span for run in runs for span in _paragraphs(text, run, scarce)]
    spaces = [text[above:start] for (_, above), (start, _) in pairwise([(0, 0), *spans])]
    indents = [_indent(space) for space in spaces]
    margin = _first_line_indent(indents)
    blocks = [
        Block(start, end, gap=space.count("\n") - 1, indented=indent > margin + 1)
        for (start, end), space, indent in zip(spans, spaces, indents, strict=True)
    ]
    return TextDraft(text, blocks)


def split_blocks(text: str, blocks: list[Block]) -> list[Block]:
    """Marked-up blocks, cut where they have only line breaks between their paragraphs."""
    scarce = _hold_paragraphs(text, [(block.start, block.end) for block in blocks])
    parts = []
    for block in blocks:
        is_run = (scarce and not block.level) or len(block) > 2 * LONG_BLOCK
        spans = _paragraphs(text, (block.start, block.end), is_run)
        parts += [block] if len(spans) == 1 else [block.part(*span) for span in spans]
    return parts


def has_a_paragraph_a_line(text: str) -> bool:
    """Whether most paragraphs end with a single line break, and no line is wrapped."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    return _hold_paragraphs(text, list(_between(text, _BLANK_LINES))) and _are_whole(lines)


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


def _indent(space: str) -> int:
    return len(space.rpartition("\n")[2].expandtabs(TAB))


def _first_line_indent(indents: list[int]) -> int:
    """The indent that most paragraphs have, which therefore sets none of them off."""
    commonest = Counter(indents).most_common(1)
    return next((indent for indent, count in commonest if count > max(len(indents) / 2, 3)), 0)


def _hold_paragraphs(text: str, runs: list[Span]) -> bool:
    """Whether most of the text lies in runs of lines that are several paragraphs each."""
    if not runs:
        return False
    starts = [start for start, _ in runs]
    places = (starts[0] + (runs[-1][1] - starts[0]) * sample // SAMPLES for sample in range(SAMPLES))
    hits = Counter(runs[bisect_right(starts, place) - 1] for place in places)
    in_several = sum(count for run, count in hits.items() if len(_paragraphs(text, run, scarce=True)) > 2)
    return in_several > SAMPLES / 2


def _paragraphs(text: str, run: Span, scarce: bool) -> list[Span]:
    """One run of lines, cut where paragraphs end with no blank line to show it.

    Unless blank lines are `scarce`, only a run whose lines were never wrapped is cut.
    """
    start, end = run
    if text.find("\n", start, end) < 0 or not (scarce or _has_long_line(text[start:end])):
        return [run]
    rows = _rows(text, run)
    edges = [start, *(edge for above, below in _cuts(rows) for edge in (above.end, below.start)), end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _has_long_line(run: str) -> bool:
    return len(run) > UNWRAPPED and max(map(len, run.split("\n"))) >= UNWRAPPED


def _rows(text: str, run: Span) -> list[_Row]:
    rows = []
    reached = text.rfind("\n", 0, run[0]) + 1
    for line in _LINE.finditer(text, *run):
        rows.append(_Row(line.start(), line.end(), line.group(), _indent(text[reached : line.start()])))
        reached = line.end()
    return rows


def _width(lines: list[str]) -> int:
    return sorted(map(len, lines))[len(lines) * 9 // 10]


def _are_whole(lines: list[str]) -> bool:
    """Whether lines are whole paragraphs, and not wrapped."""
    return _width(lines) >= UNWRAPPED or sum(map(ends_sentence, lines)) > 0.7 * len(lines)


def _cuts(rows: list[_Row]) -> list[tuple[_Row, _Row]]:
    """The pairs of lines between which a paragraph ends."""
    pairs = list(pairwise(rows))
    lines = [row.words for row in rows]
    carried_on = [below.indent for _, below in pairs if below.words[0].islower()]
    margin = median(carried_on or [below.indent for _, below in pairs])
    if _are_whole(lines):
        cuts = [(above, below) for above, below in pairs if not below.words[0].islower() or parse_heading(above.words)]
    else:
        cuts = _wrapped_cuts(pairs, _width(lines), margin)
    indented = sum(below.indent > margin and ends_sentence(above.words) for above, below in pairs)
    if carried_on and indented > len(cuts) / 2:
        return [(above, below) for above, below in pairs if _breaks_at_indent(above, below, margin)]
    return cuts


def _wrapped_cuts(pairs: list[tuple[_Row, _Row]], width: int, margin: float) -> list[tuple[_Row, _Row]]:
    cuts, paragraph = [], ""
    for above, below in pairs:
        paragraph = f"{paragraph[-LONG_BLOCK:]} {above.words}"
        if _breaks_wrapped(above, below, width, margin) or _begins_turn(paragraph, below.words):
            cuts.append((above, below))
            paragraph = ""
    return cuts


def _begins_turn(paragraph: str, line: str) -> bool:
    """Whether a line opens a speech that follows plain narration, or that has a tag when the last one had its own."""
    if line[0] not in '"“' or paragraph[-1] not in ".!?":
        return False
    is_narration = not any(mark in paragraph for mark in '"“”')
    return is_narration or bool(DIALOGUE.search(paragraph) and DIALOGUE.search(line))


def _breaks_at_indent(above: _Row, below: _Row, margin: float) -> bool:
    if below.words[0].islower():
        return False
    if below.indent > margin or _is_display(above.words):
        return True
    return ends_sentence(above.words) and _is_display(below.words)


def _is_display(line: str) -> bool:
    """Whether a line is a heading or a row of asterisks."""
    return not any(map(str.isalnum, line)) or (
        is_title(line) and (not ends_sentence(line) or bool(parse_heading(line)))
    )


def _breaks_wrapped(above: _Row, below: _Row, width: int, margin: float) -> bool:
    """A wrapped paragraph ends on a line that had room for the next word."""
    if below.words[0].islower():
        return False
    if below.indent > margin + 1 or not any(map(str.isalnum, above.words)):
        return True
    next_word = below.words.split(None, 1)[0]
    has_room = len(above.words) + len(next_word) < 0.92 * width
    if ends_sentence(above.words):
        new_speaker = above.words[-1] in _CLOSES_SPEECH and below.words[0] in _OPENS_SPEECH
        return has_room or new_speaker or bool(parse_heading(below.words))
    return has_room and is_title(above.words)
