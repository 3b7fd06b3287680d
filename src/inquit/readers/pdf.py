"""PDF with a text layer: its lines, laid out as plain text in pages."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from inquit.errors import InputError, MissingExtraError
from inquit.readers import metadata, ocr
from inquit.readers.draft import TextDraft
from inquit.readers.limits import MAX_CHARACTERS, MAX_PAGES, check_length

_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # The last two stand for a line-end hyphen.
_KERNED = re.compile(r"(?<=[,.;!?][’”])(?=[^\W\d_]{2})")  # a space too narrow for the text layer to show


class Line(NamedTuple):
    words: str
    left: float
    bottom: float
    height: float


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
    text = "\f".join(_laid_out(lines) for lines in pages)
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
        yield [_line(layer, found) for found in _LINE.finditer(text)]
        page.close()
        length += len(text)
        if length > MAX_CHARACTERS:
            return


def _line(layer: Any, found: re.Match[str]) -> Line:
    left, bottom, _, top = layer.get_charbox(min(found.start(), layer.count_chars() - 1), loose=True)
    if not math.isfinite(left + bottom + top):
        raise FloatingPointError("a line has no place on its page")
    words = _KERNED.sub(" ", re.sub(r"[\x02\ufffe]", "-", found.group()))
    return Line(words.rstrip(), left, bottom, top - bottom)


def _laid_out(lines: list[Line]) -> str:
    """A blank line goes above each line that is indented or spaced as a paragraph's first."""
    if not lines:
        return ""
    lefts = Counter(round(line.left) for line in lines)
    margin = min((left for left, count in lefts.items() if count >= len(lines) / 10), default=min(lefts))
    size = median(line.height for line in lines)
    drops = sorted(above.bottom - line.bottom for above, line in pairwise(lines))
    leading = min(max(drops[len(drops) // 10], size), 2.2 * size) if drops else size
    rows = []
    for above, line in pairwise([lines[0], *lines]):
        indented, spaced = line.left > margin + size / 2, above.bottom - line.bottom > 1.25 * leading
        begins = spaced or (indented and not line.words[0].islower())
        rows.append("\n" * begins + " " * indented + line.words)
    return "\n".join(rows)
