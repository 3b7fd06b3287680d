"""Telling speech from quoted terms, and grouping its stretches into turns."""

import re

from inquit.core.types import Span
from inquit.english.speech import FULL_STOP, GOES_ON, HAS_PERSON, LEAD_IN, NAMING, NEW_SPEAKER, TAG
from inquit.pipeline.quoted.dashes import DASH
from inquit.pipeline.quoted.messages import NAMED
from inquit.pipeline.quoted.stretch import Stretch

CLAUSE_WORDS = 7  # a stretch this long, with its own stop, is reported speech even in mid-sentence

_ENDS_CLAUSE = re.compile(r"[,.;:!?…—–-][\s_*'\"’”)]*\Z")
_ENDS_SENTENCE = re.compile(r"[.!?][\s_*'\"’”)]*\Z")


def mark_terms(text: str, level: list[Stretch], spans: list[Span]) -> None:
    """Set the medium of quoted words and titles. `level` holds the stretches of one depth, in order."""
    previous = None
    for stretch in level:
        start, end = spans[stretch.paragraph]
        beside = previous if previous and previous.paragraph == stretch.paragraph else None
        if (
            stretch.medium == "speech"
            and stretch.mark != DASH
            and not stretch.continues
            and _is_term(text, stretch, beside, start, end)
        ):
            stretch.medium = "term"
        previous = stretch


def _is_term(text: str, stretch: Stretch, beside: Stretch | None, start: int, end: int) -> bool:
    inner = text[stretch.start : stretch.end]
    before = text[max(start, stretch.outer_start - 60) : stretch.outer_start].rstrip().rstrip("_*([")
    after = text[stretch.outer_end : min(end, stretch.outer_end + 80)]
    punctuated = bool(_ENDS_CLAUSE.search(inner[-8:])) or not stretch.closed or not after.strip()
    words, capital = len(inner.split()), not inner.lstrip("_*'‘")[:1].islower()
    tagged = bool(TAG.match(after.lstrip(" \n,-—(")))
    if NAMING.search(before) and words < CLAUSE_WORDS:
        return not (capital and (inner[-1] in "!?" or before[-1] in ",:"))
    if not before and capital and (tagged or not after.lstrip().startswith(("was", "is", "had", "were"))):
        return False
    if LEAD_IN.search(before):
        return not (punctuated or capital or words >= CLAUSE_WORDS)
    if before[-1:].isalnum():
        own_sentence = capital and (inner[-1] in "!?" or (punctuated and bool(HAS_PERSON.search(inner))))
        return not (own_sentence or (words >= CLAUSE_WORDS and (punctuated or bool(HAS_PERSON.search(inner)))))
    if beside and beside.medium == "term" and stretch.outer_start - beside.outer_end < 4:
        return words < CLAUSE_WORDS
    if punctuated or tagged or words >= CLAUSE_WORDS or after.lstrip()[:1] in ("-", "—", "–", "("):
        return False
    resumes = beside and beside.medium == "speech" and not _ENDS_SENTENCE.search(before)
    return not (resumes or LEAD_IN.search(before.rstrip(",:")) or inner != inner.rstrip("!?"))


def group(text: str, level: list[Stretch], first_turn: int) -> int:
    """Number the turns of one depth from `first_turn`, and return the next free number."""
    turn, previous = first_turn, None
    for stretch in level:
        if stretch.medium != "term" and previous and _same_turn(text, previous, stretch):
            stretch.turn = previous.turn
        else:
            stretch.turn, turn = turn, turn + 1
        if stretch.medium != "term" or not stretch.closed:
            previous = stretch
    return turn


def _same_turn(text: str, first: Stretch, second: Stretch) -> bool:
    """Within a paragraph, a turn goes on across its own speech tag, but not across other narration."""
    if second.mark == NAMED:
        return False
    if first.paragraph != second.paragraph:
        return second.continues and not first.closed
    gap = text[first.outer_end : second.outer_start].strip()
    finished = bool(_ENDS_SENTENCE.search(text, max(first.start, first.end - 8), first.end))
    tagged = bool(TAG.match(gap))
    if first.medium != second.medium or not gap.strip("-—–"):
        return first.medium == second.medium and not finished
    stops = len(FULL_STOP.findall(gap))
    if not stops and text[first.end - 1] == "," and text[second.start].islower():  # one sentence, round an aside
        return True
    if (finished and not tagged and gap[0].isupper()) or NEW_SPEAKER.search(gap[-200:]):
        return False
    next_tag = TAG.match(text, second.outer_end + 1)
    introduced = gap[-1] in ",:" and text[second.start].isupper()
    if stops and (introduced or (next_tag and not GOES_ON.search(next_tag.group()))):
        return False
    return stops <= 1 + tagged
