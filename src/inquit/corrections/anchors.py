"""Places in the text, written down so that they can be found again after the text has been edited or read anew."""

from difflib import SequenceMatcher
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

# A place in which a word has been mended is found by pieces of SEED letters, and must keep most of its letters:
SEED = 8
KEPT_NEARBY, KEPT_FAR_OFF = 0.7, 0.85
LONGEST_WORD = 20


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

    def find(near: int, lead: str, words: str, trail: str) -> Span | None:
        return _find(tables, near, lead, words, trail) or _find_mended(tables, near, lead, words, trail)

    if tail is None:
        return find(start, before, head, after)
    first = find(start, before, head, "")
    last = first and find(first[0] + end - start - len(tail), "", tail, after)
    if first and last and 0.5 < (last[1] - first[0]) / (end - start) < 2:
        return first[0], last[1]
    return None


def _find(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    """The words in their whole context, or else with as much of it as leaves only one place."""
    letters, offsets = tables.derived(_indexed_letters)
    left, middle, right = (_letters(part)[0] for part in (before, words, after))
    if not middle:
        return None
    centre = int(np.searchsorted(offsets, near))
    for lead, trail in dict.fromkeys([(left, right), (left, ""), ("", right), ("", "")]):
        wanted = lead + middle + trail
        is_telling = (lead, trail) == (left, right) or (len(wanted) >= TELLING and letters.count(wanted) == 1)
        at = _nearest(letters, wanted, centre - len(lead)) if is_telling else None
        if at is not None:
            return _in_text(tables, at + len(lead), at + len(lead) + len(middle), before, words, after)
    return None


def _find_mended(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    """The place that is most like the words in their context, if it is like enough to be them with a word changed."""
    letters, offsets = tables.derived(_indexed_letters)
    left, middle, right = (_letters(part)[0] for part in (before, words, after))
    wanted = left + middle + right
    if not middle or len(wanted) < TELLING:
        return None
    expected = int(np.searchsorted(offsets, near)) - len(left)

    best: list[tuple[int, int]] = []
    for seed_start in range(0, len(wanted) - SEED + 1, SEED // 2):
        seed_at = _nearest(letters, wanted[seed_start : seed_start + SEED], expected + seed_start)
        if seed_at is None:
            continue
        origin = seed_at - seed_start
        pairs = _aligned(wanted, letters, origin)
        least = KEPT_NEARBY if abs(origin - expected) <= NEARBY else KEPT_FAR_OFF
        if len(pairs) >= least * len(wanted) and len(pairs) > len(best):
            best = pairs
    if not best:
        return None

    # The words are whatever lies between the contexts. Where there is no context, they end with their own letters.
    of_left = [found for own, found in best if own < len(left)]
    of_right = [found for own, found in best if own >= len(left) + len(middle)]
    first = of_left[-1] + 1 if of_left else best[0][1]
    last = of_right[0] if of_right else best[-1][1] + 1
    return _in_text(tables, first, last, before, words, after) if first < last else None


def _aligned(wanted: str, letters: str, origin: int) -> list[tuple[int, int]]:
    """For each letter of `wanted` that stands at about `origin` in `letters`, its index in the one and in the other."""
    low = max(origin - LONGEST_WORD, 0)
    window = letters[low : origin + len(wanted) + LONGEST_WORD]
    blocks = SequenceMatcher(None, wanted, window, autojunk=False).get_matching_blocks()
    runs = [block for block in blocks if block.size >= 3]  # shorter ones match by chance
    return [(run.a + step, low + run.b + step) for run in runs for step in range(run.size)]


def _in_text(tables: Tables, first: int, last: int, before: str, words: str, after: str) -> Span:
    """The span of these letters, widened to whole words where `words` were whole, and by the marks that they had."""
    text, offsets = tables.text, tables.derived(_indexed_letters)[1]
    start, end = int(offsets[first]), int(offsets[last - 1]) + 1
    while before and not (before[-1] + words[0]).isalnum() and text[start - 1 : start].isalnum():
        start -= 1
    while after and not (words[-1] + after[0]).isalnum() and text[end : end + 1].isalnum():
        end += 1
    return _with_marks(text, start, end, words)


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
