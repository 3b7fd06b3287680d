"""Places in the text, written down so that they can be found again after the offsets have shifted."""

from typing import Annotated, NotRequired, TypedDict

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from inquit.core.tables import Tables
from inquit.core.types import Span

Offset = Annotated[int, Meta(ge=0, lt=2**31)]

EXCERPT, CONTEXT = 40, 20
NEARBY = 5_000
TELLING = 16  # letters that identify a place without their context


class Anchor(TypedDict):
    """A span's offsets, its first words (`text`), its last words if it is long (`tail`), and the words around it."""

    start: Offset
    end: Offset
    before: str
    text: str
    tail: NotRequired[str]
    after: str


class MisfitError(Exception):
    """A correction speaks of something that the book does not have."""


def anchor(text: str, start: int, end: int) -> Anchor:
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    place = Anchor(start=start, end=end, before=before, text=text[start : min(end, start + EXCERPT)], after=after)
    if end - start > EXCERPT:
        place["tail"] = text[end - EXCERPT : end]
    return place


def locate(tables: Tables, place: Anchor) -> Span:
    """Where the anchored words are now."""
    start, end, before, head, after = place["start"], place["end"], place["before"], place["text"], place["after"]
    text, tail = tables.text, str(place.get("tail", head))
    if text.startswith(before + head, start - len(before)) and text.startswith(tail + after, end - len(tail)):
        return start, end
    found = tables.derived(_search, start, end, before, head, place.get("tail"), after)
    if found is None:
        raise MisfitError(f"The words {excerpt(head)} are no longer in the text.")
    return found


def find_words(tables: Tables, words: str, near: int = 0) -> Span | None:
    """Where these words stand, whatever their spacing and marks: the nearest place, if there are several."""
    return _find(tables, near, "", words, "")


def excerpt(words: str) -> str:
    """The first words, in quotation marks, for a message."""
    flat = " ".join(words[: 4 * EXCERPT].split())
    return f"“{flat if len(flat) <= EXCERPT else flat[:EXCERPT].rsplit(' ', 1)[0] + '…'}”"


def _search(tables: Tables, start: int, end: int, before: str, head: str, tail: str | None, after: str) -> Span | None:
    """Match on letters and digits alone, since another reading may change spacing, dashes and marks."""
    if tail is None:
        return _find(tables, start, before, head, after)
    first = _find(tables, start, before, head, "")
    last = first and _find(tables, first[0] + end - start - len(tail), "", tail, after)
    if first and last and 0.5 < (last[1] - first[0]) / (end - start) < 2:
        return first[0], last[1]
    return None


def _find(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    letters, offsets = tables.derived(_indexed_letters)
    left, middle, right = (_letters(part)[0] for part in (before, words, after))
    centre = int(np.searchsorted(offsets, near))
    for lead, trail in dict.fromkeys([(left, right), (left, ""), ("", right), ("", "")]):
        wanted, whole = lead + middle + trail, (lead, trail) == (left, right)
        if middle and (whole or (len(wanted) >= TELLING and letters.count(wanted) == 1)):
            at = _nearest(letters, wanted, centre - len(lead))
            if at is not None:
                first, last = offsets[at + len(lead)], offsets[at + len(lead) + len(middle) - 1]
                return _with_marks(tables.text, int(first), int(last) + 1, words)
    return None


def _nearest(letters: str, wanted: str, centre: int) -> int | None:
    for reach in (NEARBY, len(letters)):
        later = letters.find(wanted, max(centre, 0), centre + reach + len(wanted))
        earlier = letters.rfind(wanted, max(centre - reach, 0), centre + len(wanted))
        if found := [at for at in (later, earlier) if at >= 0]:
            return min(found, key=lambda at: abs(at - centre))
    return None


def _with_marks(text: str, start: int, end: int, words: str) -> Span:
    """Widen a span of letters by as many marks as `words` had around its own."""
    inner = _letters(words)[1]
    for _ in range(inner[0]):
        start -= _is_mark(text[start - 1 : start])
    for _ in range(len(words) - 1 - inner[-1]):
        end += _is_mark(text[end : end + 1])
    return start, end


def _is_mark(character: str) -> bool:
    return bool(character.strip()) and not character.isalnum()


def _indexed_letters(tables: Tables) -> tuple[str, NDArray[np.intp]]:
    return _letters(tables.text)


def _letters(text: str) -> tuple[str, NDArray[np.intp]]:
    """The text's letters and digits, and the offset of each."""
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<U1")
    offsets = np.flatnonzero(np.char.isalnum(points))
    return points[offsets].tobytes().decode("utf-32-le"), offsets
