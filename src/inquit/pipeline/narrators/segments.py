"""Cutting a book wherever its teller may change, and reading the headings, labels and signatures at the cuts."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import polars as pl

from inquit.core.spans import containing, texts
from inquit.core.stories import story_at
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.english.letters import POSTSCRIPT, VALEDICTION, addressee_of, greets, is_signature, signature_of
from inquit.english.telling import (
    BEGINS_STORY,
    NAMES_A_PAPER,
    OPENS_TALE,
    SPEAKS_OF_A_STORY,
    STORY_ENDED,
    WRITER_HEADINGS,
    hands_over,
    takes_back,
)

LONGEST_SEGMENT = 15_000  # characters; a longer run of paragraphs is cut though nothing in it suggests a change
LONGEST_LABEL = 90
CUE_REACH = 300  # characters at the end or the start of a paragraph
HAND_OVER_REACH = 3  # paragraphs before a heading
SALUTATION_REACH = 3  # paragraphs after a cut: an address and a date may come first


@dataclass
class Segment:
    """A run of paragraphs that has one teller. The flags say what stands at its start."""

    start: int
    end: int = 0
    story: int = 1
    headings: list[str] = field(default_factory=list)  # with the labels that stand for headings
    division: str = ""
    salutation: str = ""  # the words that name the addressee
    signature: str = ""
    paratext: list[Span] = field(default_factory=list)  # its labels, salutation and signature, which narrate nothing
    opens_story: bool = False
    opens_division: bool = False
    opens_section: bool = False  # after any heading or break
    greets: bool = False
    after_signature: bool = False
    handed_over: bool = False
    taken_back: bool = False
    plainly_handed_over: bool = False
    opens_tale: bool = False
    plainly_taken_back: bool = False
    near_story_word: bool = False

    @property
    def names_a_paper(self) -> bool:
        return any(map(NAMES_A_PAPER.search, self.headings))


def cut(tables: Tables) -> list[Segment]:
    """Segments that tile the chapters."""
    paragraphs = _Paragraphs(tables)
    chapters = tables["chapters"].with_columns(story=story_at(tables, tables["chapters"]["start"]))
    segments: list[Segment] = []
    # A prologue, a run of letters and an epilogue are divisions too, though no title says so.
    chapters = chapters.with_columns(opens=pl.struct("division", "kind").rle_id().diff().fill_null(0) > 0)
    for start, end, division, story, opens in chapters.select("start", "end", "division", "story", "opens").rows():
        found = paragraphs.segments(start, end)
        if not found:
            continue
        found[0].opens_story = not segments or story != segments[-1].story
        found[0].opens_division = opens
        for segment in found:
            segment.story, segment.division = story, division or ""
        segments += found
    for before, segment in pairwise(segments):
        segment.after_signature = bool(before.signature)
    return segments


class _Paragraphs:
    """The paragraphs of the body, and the headings and breaks that stand before each."""

    def __init__(self, tables: Tables) -> None:
        paragraphs = tables["paragraphs"]
        self.starts, self.ends = paragraphs["start"].to_list(), paragraphs["end"].to_list()
        self.words = texts(tables.text, paragraphs).to_list()
        spoken = tables["quoted"].filter(depth=0).select(start="outer_start", end="outer_end")
        quoted = (spoken, tables["tales"].select(start="outer_start", end="outer_end"))
        last = [end - 1 for end in self.ends]
        self.is_quoted = np.any([containing(spans, self.starts) >= 0 for spans in quoted], axis=0)
        self.ends_quoted = np.any([containing(spans, last) >= 0 for spans in quoted], axis=0)
        self.breaks: dict[int, int] = {}  # by paragraph, where the heading or the break before it starts
        self.headings: dict[int, list[str]] = {}
        marks = tables["structure"].filter(pl.col("kind").is_in(["heading", "separator"]))
        for start, end, kind in marks.select("start", "end", "kind").iter_rows():
            following = bisect_left(self.starts, start)
            self.breaks.setdefault(following, start)
            if kind == "heading":
                self.headings.setdefault(following, []).append(_plain(tables.text[start:end]))

    def segments(self, start: int, end: int) -> list[Segment]:
        """Those of the chapter with this span."""
        first, stop = bisect_left(self.starts, start), bisect_left(self.starts, end)
        found: list[Segment] = []
        prose = 0  # paragraphs so far in the last segment, other than its labels
        for at in range(first, stop):
            signature = self._signature(at, stop) if prose else ""
            is_label = not signature and self._is_label(at, stop, after_heading=not prose)
            opens_section = at == first or at in self.breaks or (is_label and prose > 0)
            greets = not self.is_quoted[at] and self._greets(at)
            if opens_section or (prose and not signature and self._may_change(at, found[-1], greets, prose)):
                found.append(self._opened(at, opens_section, start if at == first else None))
                prose = 0
            segment, span = found[-1], (self.starts[at], self.ends[at])
            if is_label:
                segment.headings.append(_plain(self.words[at]))
                segment.paratext.append(span)
                continue
            prose += 1
            if greets:
                segment.greets, segment.salutation = True, addressee_of(self.words[at])
                segment.paratext.append((span[0], min(span[1], span[0] + _greeting_length(self.words[at]))))
            if signature:
                segment.signature = signature
                segment.paratext.append((span[0] + self.words[at].rindex(signature), span[1]))
        for segment, following in zip(found, [*(later.start for later in found[1:]), end], strict=False):
            segment.end = following
        return found

    def _opened(self, at: int, opens_section: bool, chapter_start: int | None) -> Segment:
        reach = HAND_OVER_REACH if opens_section else 1
        before = self.words[max(at - reach, 0) : at]
        handed_over = any(map(hands_over, before)) if opens_section else self._hands_over(at - 1)
        plainly = at > 0 and bool(BEGINS_STORY.search(self.words[at - 1][-CUE_REACH:]))
        return Segment(
            self.breaks.get(at, self.starts[at]) if chapter_start is None else chapter_start,
            headings=list(self.headings.get(at, ())),
            opens_section=opens_section,
            handed_over=(handed_over and not self.is_quoted[at]) or self._opens_tale(at),
            taken_back=self._takes_back(at) and not self.ends_quoted[at - 1],
            plainly_handed_over=plainly and not self.is_quoted[at],
            opens_tale=self._opens_tale(at),
            plainly_taken_back=bool(STORY_ENDED.match(self.words[at])) and not self.ends_quoted[at - 1],
            near_story_word=any(self._near_story_word(near) for near in range(max(at - reach, 0) + 1, at + 1)),
        )

    def _may_change(self, at: int, segment: Segment, greets: bool, prose: int) -> bool:
        if segment.signature:
            return not POSTSCRIPT.match(self.words[at])
        if greets:
            is_short = self.starts[at] - segment.start < SALUTATION_REACH * LONGEST_LABEL
            return segment.greets or prose >= SALUTATION_REACH or not is_short
        is_long = self.starts[at] - segment.start > LONGEST_SEGMENT
        has_cue = self._hands_over(at - 1) or self._opens_tale(at) or self._takes_back(at)
        return is_long or has_cue or self._near_story_word(at)

    def _hands_over(self, at: int) -> bool:
        return hands_over(self.words[at][-CUE_REACH:])

    def _opens_tale(self, at: int) -> bool:
        return not self.is_quoted[at] and bool(OPENS_TALE.match(self.words[at]))

    def _takes_back(self, at: int) -> bool:
        return takes_back(self.words[at][:CUE_REACH])

    def _near_story_word(self, at: int) -> bool:
        return bool(SPEAKS_OF_A_STORY.search(f"{self.words[at - 1][-CUE_REACH:]} {self.words[at][:CUE_REACH]}"))

    def _greets(self, at: int) -> bool:
        return greets(self.words[at][:LONGEST_LABEL])

    def _signature(self, at: int, stop: int) -> str:
        """The name with which a paragraph signs a letter. A bare name with more prose to come is rather a label."""
        if self.is_quoted[at]:
            return ""
        words = self.words[at]
        if not is_signature(words):
            return signature_of(words)
        ends_here = at + 1 == stop or at + 1 in self.breaks or self._greets(at + 1)
        before = self.words[at - 1]
        takes_leave = before.endswith(",") or VALEDICTION.search(before[-CUE_REACH:])
        has_stop = words.rstrip("_*").endswith(".") and (words.isupper() or " " in words)
        return words if (ends_here or takes_leave or has_stop) and not NAMES_A_PAPER.search(words) else ""

    def _is_label(self, at: int, stop: int, after_heading: bool) -> bool:
        """Whether a line that was not taken for a heading may name a teller: "RUTH", "Ruth's POV"."""
        if len(self.words[at]) > LONGEST_LABEL or self.is_quoted[at] or at + 1 == stop:
            return False
        words = _plain(self.words[at])
        is_sentence = words.endswith((".", "?", "!", ",", ":"))
        if is_signature(words):
            return not is_sentence or (after_heading and (words.isupper() or " " in words))
        is_set_off = not is_sentence or words.isupper() or self.words[at][0] in "_*"
        is_titled = sum(word[0].isupper() for word in words.split()) > len(words.split()) / 2
        return (is_set_off or is_titled) and any(pattern.search(words) for pattern in WRITER_HEADINGS)


def _plain(words: str) -> str:
    return " ".join(words.replace("_", "").replace("*", "").split())


def _greeting_length(paragraph: str) -> int:
    addressee = addressee_of(paragraph)
    return paragraph.index(addressee) + len(addressee)
