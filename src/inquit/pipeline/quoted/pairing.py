"""Pairing the marks. Each paragraph starts afresh, so a lost mark spoils nothing after it."""

import re
from collections.abc import Iterator

from inquit.core.types import Span
from inquit.english.speech import BARE_TAG, FULL_STOP, GOES_ON, TAG
from inquit.pipeline.quoted.marks import DOUBLE, FAMILIES, SINGLE, Mark, Role, find_marks
from inquit.pipeline.quoted.stretch import Stretch

MAX_DEPTH = 3
TERM_LENGTH, TAG_LENGTH = 40, 160  # characters
VERSE_REACH = 6  # paragraphs with no opening mark, such as stanzas, that a speech may run through

_LEADING = re.compile(r"[_*(\[]*(``|\S)\s?[_*]*(\S?)")
_SAYS_SOMETHING = re.compile(r"[^\W_]|[?!]")
_PAUSE = re.compile(r"[,.;:!?]\s+")


class _Paragraph:
    """The stretches of one paragraph, in the order in which they open."""

    def __init__(self, text: str, number: int, start: int, end: int, style: str) -> None:
        self.text, self.number, self.start, self.end, self.style = text, number, start, end, style
        self.found: list[Stretch] = []
        self.open: list[Stretch] = []
        self.headless: Stretch | None = None
        self._free = start  # where the last outermost stretch ended
        for mark in find_marks(text, start, end):
            self._take(mark)
        for stretch in self.open:
            stretch.end = stretch.outer_end = end

    def _take(self, mark: Mark) -> None:
        same = next((stretch for stretch in reversed(self.open) if stretch.mark == mark.family), None)
        if same is None:
            if self._opens(mark):
                self._push(mark)
            elif mark.role is Role.CLOSE and not self.open:
                self._supply_opening(mark)
        elif mark.role is Role.OPEN:
            self._reopen(mark, same)
        elif self._closes(mark, same):
            self._pop(same, mark.start, mark.end)

    def _before(self, at: int) -> str:
        """The last character before `at` that is no space, or nothing at the paragraph's start."""
        return self.text[max(self.start, at - 12) : at].rstrip().rstrip("_*")[-1:]

    def _opens(self, mark: Mark) -> bool:
        if mark.family != SINGLE:
            return mark.role is not Role.CLOSE or self._is_misspaced(mark)
        set_off = not self._before(mark.start).isalnum()
        if mark.role is Role.ELISION:
            return mark.ahead is Role.CLOSE and (set_off or mark.weak_ahead is None)
        if mark.role not in (Role.OPEN, Role.EITHER):
            return False
        capital = not self.text[mark.end : mark.end + 1].islower()
        if mark.ahead in (Role.CLOSE, Role.EITHER) or mark.weak_ahead is Role.WEAK:
            return True
        if mark.weak_ahead and (capital or not self.open):
            return True
        return set_off and (capital or (self.style == SINGLE and not self.open))

    def _is_misspaced(self, mark: Mark) -> bool:
        """`he called out," Come in."`, or `he added—" and you."`"""
        before, is_capital = self._before(mark.start), self.text[mark.end + 1 : mark.end + 2].isupper()
        leads_in = (before in (",", ":", "-", "—") and is_capital) or (before in ("-", "—") and bool(self.found))
        return leads_in and mark.ahead in (Role.CLOSE, Role.EITHER)

    def _closes(self, mark: Mark, stretch: Stretch) -> bool:
        if mark.role in (Role.CLOSE, Role.EITHER):
            return True
        if mark.role is Role.ELISION or (mark.ahead is Role.CLOSE and stretch is self.open[0]):
            return False
        if stretch is not self.open[-1] and self.text[mark.end : mark.end + 1] != "":
            return False
        if mark.role is Role.WEAK:
            return mark.ahead is not Role.CLOSE
        if mark.weak_ahead is Role.WEAK or mark.ahead is Role.CLOSE:
            return False
        ends_clause = self.text.startswith(("--", "—", " - ", " ("), mark.end) or mark.end == self.end
        is_term = self._before(stretch.outer_start).isalnum() or mark.start - stretch.start < TERM_LENGTH
        return ends_clause or is_term

    def _push(self, mark: Mark) -> None:
        if len(self.open) < MAX_DEPTH:
            self.open.append(Stretch(self.number, mark.family, mark.start, mark.end, depth=len(self.open)))
            self.found.append(self.open[-1])

    def _pop(self, stretch: Stretch, end: int, outer_end: int) -> None:
        while (inner := self.open.pop()) is not stretch:
            inner.end = inner.outer_end = end
        stretch.close(end, outer_end)
        if not self.open:
            self._free = outer_end

    def _reopen(self, mark: Mark, same: Stretch) -> None:
        """An opening mark inside its own kind: a closing mark is lost, or speech is nested, or it means nothing."""
        tag = BARE_TAG.search(self.text, max(self.found[-1].start, mark.start - TAG_LENGTH), mark.start)
        if same is not self.open[-1]:
            self._push(mark)
        elif (
            self.text[mark.end : mark.end + 1].islower()
            and TAG.match(self.text, mark.end)
            and mark.ahead is not Role.CLOSE
        ):
            self._pop(same, mark.start, mark.end)  # `"Come in, "said Hester`
        elif tag and same is self.found[-1] and not same.depth and (same.outer_start > self.start or mark.ahead):
            self._pop(same, tag.start(), tag.start())
            self._push(mark)
        elif self.text[mark.start - 1] == "\n" and mark.ahead is not Role.CLOSE:
            return  # Old books repeat the mark on every line.
        elif mark.family != SINGLE or self._begins_speech(mark):
            self._push(mark)

    def _begins_speech(self, mark: Mark) -> bool:
        set_off = not self._before(mark.start).isalnum()
        return set_off and self.text[mark.end : mark.end + 1].isupper() and mark.ahead is Role.CLOSE

    def _supply_opening(self, mark: Mark) -> None:
        """A closing mark with none before it, as after a drop capital."""
        if self._before(mark.start) not in tuple(",.!?-—") or mark.family not in (self.style, DOUBLE):
            return
        start = self._free
        if start > self.start:
            pause = _PAUSE.search(self.text, start, min(mark.start, start + TAG_LENGTH))
            if not pause or not TAG.search(self.text, start, pause.end()):
                return
            start = pause.end()
        stretch = Stretch(self.number, mark.family, start, start)
        stretch.close(mark.start, mark.end)
        self.found.append(stretch)
        self.headless = stretch if start == self.start else self.headless
        self._free = mark.end

    def leading_marks(self) -> list[str | None]:
        found = _LEADING.match(self.text, self.start, self.end)
        return [FAMILIES.get(mark) for mark in found.groups()] if found else [None, None]

    def cut_short(self, stretch: Stretch) -> None:
        """End an outermost stretch whose closing mark is lost, and free what seemed to be nested in it."""
        inner = [other for other in self.found if other.outer_start > stretch.outer_start]
        rival = next((other.outer_start for other in inner if other.mark == stretch.mark), self.end)
        tag = BARE_TAG.search(self.text, stretch.start, inner[0].outer_start if inner else self.end)
        stretch.end = stretch.outer_end = tag.start() if tag else rival
        for other in inner:
            other.depth -= other.outer_start >= stretch.end


def pair_marks(text: str, spans: list[Span]) -> list[Stretch]:
    """The stretches between marks in a run of paragraphs. `paragraph` is an index into `spans`."""
    paragraphs, style = [], DOUBLE
    for number, (start, end) in enumerate(spans):
        paragraph = _Paragraph(text, number, start, end, style)
        paragraphs.append(paragraph)
        first = paragraph.found[0] if paragraph.found else None
        if first and first.closed and first.outer_start == start < first.start:
            style = first.mark
    for paragraph in paragraphs:
        if paragraph.open:
            _carry_on(paragraph, paragraphs[paragraph.number + 1 : paragraph.number + 1 + VERSE_REACH])
    return [stretch for paragraph in paragraphs for stretch in _kept(paragraph)]


def _carry_on(paragraph: _Paragraph, following: list[_Paragraph]) -> None:
    """Join what is open at a paragraph's end to its sequel, or else decide where it ends."""
    outer = paragraph.open[0]
    if following and following[0].found and following[0].leading_marks()[0] == outer.mark:
        sequel = following[0]
        if not _lost_mark(paragraph, outer, sequel):
            sequel.found[0].continues = True
            if len(paragraph.open) > 1 and len(sequel.found) > 1 and sequel.leading_marks()[1]:
                sequel.found[1].continues = True
            return
    elif (resumed := _resumption(outer, following)) is not None:
        for between in following[:resumed]:
            for stretch in between.found:
                stretch.depth += 1
            whole = Stretch(between.number, outer.mark, between.start, between.start, between.end, between.end)
            whole.continues = True
            between.found.insert(0, whole)
            between.open = []
        following[resumed].found[0].continues = True
        return
    if outer.mark == SINGLE and paragraph.style != SINGLE and not outer.continues:
        outer.end = outer.outer_end = outer.start
        for other in paragraph.found:
            other.depth -= other.outer_start > outer.outer_start
    else:
        paragraph.cut_short(outer)


def _lost_mark(paragraph: _Paragraph, outer: Stretch, sequel: _Paragraph) -> bool:
    """Whether an open stretch is followed by a reply, and not by more of itself."""
    text, reply = paragraph.text, sequel.found[0]
    if outer.continues or not reply.closed:
        return False
    tag = BARE_TAG.search(text, outer.start, outer.end)
    if tag and tag.start() - outer.start < 200 and not FULL_STOP.search(text, outer.start, tag.start() - 1):
        return True
    reply_tag = TAG.match(text, reply.outer_end + 1, sequel.end)
    if reply_tag and not GOES_ON.search(text, reply_tag.start(), reply_tag.end() + len(" on")):
        return text[outer.end - 1] not in ":-—,"
    return text[outer.end - 1] == "?" and outer.end - outer.start < 120


def _resumption(outer: Stretch, following: list[_Paragraph]) -> int | None:
    """Which of the next paragraphs takes up a speech after unmarked ones, such as verse or a letter's close."""
    for at, paragraph in enumerate(following):
        text = paragraph.text
        if paragraph.headless and paragraph.headless.mark == outer.mark:
            return at
        if any(stretch.mark == outer.mark for stretch in paragraph.found):
            introduced = text[outer.end - 1] in ":-—," and paragraph.leading_marks()[0] == outer.mark
            return at if introduced and at <= 2 and not TAG.match(text, paragraph.found[0].outer_end + 1) else None
    return None


def _kept(paragraph: _Paragraph) -> Iterator[Stretch]:
    reach = 0
    for stretch in paragraph.found:
        doubtful = stretch.depth and not stretch.closed and stretch.mark == SINGLE
        if doubtful and (stretch.end < paragraph.end or paragraph.text[stretch.start : stretch.start + 1].islower()):
            continue
        if stretch.depth == 1 and stretch.outer_start >= reach:
            stretch.depth = 0
        if stretch.depth <= 1 and _SAYS_SOMETHING.search(paragraph.text, stretch.start, stretch.end):
            stretch.trim(paragraph.text)
            reach = reach if stretch.depth else stretch.outer_end
            yield stretch
