"""PDF with a text layer: its lines, laid out as plain text in pages."""

import math
import re
from bisect import bisect
from collections.abc import Iterator
from typing import Any

from inquit.core.types import Span
from inquit.errors import InputError, MissingExtraError
from inquit.readers import metadata, ocr
from inquit.readers.draft import TextDraft
from inquit.readers.limits import MAX_CHARACTERS, MAX_PAGES, check_length
from inquit.readers.pdf.layout import Line, find_gutter, in_one_column, laid_out

_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # The last two stand for a line-end hyphen.
_WORD = re.compile(r"\S+")
_KERNED = re.compile(r"(?<=[,.;!?][’”])(?=[^\W\d_]{2})")  # a space too narrow for the text layer to show


def read(data: bytes, name: str) -> TextDraft:
    try:
        import pypdfium2
    except ImportError:
        raise MissingExtraError("Reading PDF", "pdf") from None
    try:
        document = pypdfium2.PdfDocument(data)
        try:
            pages, title = list(_pages(document, name)), document.get_metadata_value("Title")
        finally:
            document.close()
    except (pypdfium2.PdfiumError, FloatingPointError) as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise InputError(f"{name} is locked with a password or DRM.", "Use a copy that is not locked.") from None
        raise InputError(f"{name} is a damaged PDF.", "Download or save it again.") from None
    if sum(map(bool, pages)) <= len(pages) / 5:
        raise InputError(
            f"{name} has only scanned pictures of pages, and no text.", "Run it through OCR software first."
        )
    text = "".join(laid_out(lines) + "\f" for lines in pages)
    check_length(text, name)
    draft = ocr.restore(text)
    draft.metadata = metadata.from_title(title)
    return draft


def _pages(document: Any, name: str) -> Iterator[list[Line]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{name} has more than the limit of {MAX_PAGES:,} pages.", "Split it into one file a book.")
    length = 0
    for page in document:
        layer = page.get_textpage()
        text = layer.get_text_range()
        yield _lines(layer, text)
        page.close()
        length += len(text)
        if length > MAX_CHARACTERS:
            return


def _lines(layer: Any, text: str) -> list[Line]:
    """A page's lines in the order of reading."""
    spans = [found.span() for found in _LINE.finditer(text)]
    gutter = find_gutter([layer.get_rect(number) for number in range(layer.count_rects())])
    if gutter is None:
        return [_line(layer, text, span) for span in spans]
    halves = [half for span in spans for half in _cut_at_gutter(layer, text, span, gutter)]
    return in_one_column([_line(layer, text, half) for half in halves], gutter)


def _cut_at_gutter(layer: Any, text: str, span: Span, gutter: float) -> list[Span]:
    """The text layer may run a line of one column into the line beside it."""
    words = [found.span() for found in _WORD.finditer(text, *span)]
    at = bisect(words, gutter, key=lambda word: _box(layer, word[0])[0])
    if at in (0, len(words)):
        return [span]
    _, bottom, right, top = _box(layer, words[at - 1][1] - 1)
    is_gap = _box(layer, words[at][0])[0] - right > 0.7 * (top - bottom)
    return [(span[0], words[at - 1][1]), (words[at][0], span[1])] if is_gap else [span]


def _box(layer: Any, at: int) -> tuple[float, float, float, float]:
    """The left, bottom, right and top of a character."""
    left, bottom, right, top = layer.get_charbox(min(at, layer.count_chars() - 1), loose=True)
    if not math.isfinite(left + bottom + right + top):
        raise FloatingPointError("a line has no place on its page")
    return left, bottom, right, top


def _line(layer: Any, text: str, span: Span) -> Line:
    printed = text[slice(*span)].rstrip()
    left, bottom, _, top = _box(layer, span[0])
    _, _, right, _ = _box(layer, span[0] + len(printed) - 1)
    words = _KERNED.sub(" ", re.sub(r"[\x02\ufffe]", "-", printed))
    return Line(words, left, right, bottom, top - bottom)
