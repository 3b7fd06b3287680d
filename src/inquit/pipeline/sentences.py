"""Sentences, by rule. None crosses a paragraph, and each takes in its quotation marks."""

import re
from collections.abc import Iterator

import polars as pl

from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.english.abbreviations import BEFORE_NUMBERS, NEVER_END_A_SENTENCE
from inquit.english.grammar import INTERJECTIONS, OPENING_WORD
from inquit.english.speech import NAMED_TAG
from inquit.pipeline.stage import Context, Stage

MAX_LENGTH = 1000  # characters

_CLOSERS = r"\"'”’»›」｣』"
_STOP = re.compile(
    rf"""(?P<stop>[.!?…](?:[ ]?[.!?…]){{0,8}}+|[—–-](?=[{_CLOSERS}]))
    (?P<closers>(?:[{_CLOSERS})\]_*]|[ \xa0\u2009\u200a\u202f][”’»](?!\w)|[ ]["'](?=\s+["']|\s*\n)){{0,6}})
    (?:(?P<dash>[ ]?(?:-{{2,4}}|[—–]{{1,2}})(?![{_CLOSERS}]\s))\s*+|\s++)
    (?=(?:["'“‘„«‹’(\[_*—–-]\s?){{0,5}}(?P<next>[^\W_a-z]))""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?:[^\W_]|[.'’](?=\w))*\Z")
_PAUSES = [re.compile(rf"(?s).*\S{pause}(?=\s)") for pause in (r"[.!?][\"'”’]?", "[;:]", ",", "")]


def split(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of the paragraph `text[start:end]`."""
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop, start):
            yield from _bounded(text, start, max(stop.end("closers"), stop.end("dash")))
            start = stop.end()
    yield from _bounded(text, start, end)


def _ends_sentence(text: str, stop: re.Match[str], start: int) -> bool:
    if stop["next"].islower() or stop.start() == start:
        return False
    if stop["closers"].strip("_*)]"):
        return stop["stop"] == "." or not NAMED_TAG.match(text, stop.end())
    word = _last_word(text, max(start, stop.start() - 12), stop.start())
    if stop["stop"] != ".":
        return bool(word or stop.start() > start + 2) and word.lower() not in INTERJECTIONS
    if word.lower() in NEVER_END_A_SENTENCE or (word.isdigit() and stop.start() - start == len(word)):
        return False
    if stop["next"].isdigit():
        return word.lower().lstrip("0123456789") not in BEFORE_NUMBERS
    if word == "I":  # "said I." is far commoner than the initial
        return True
    is_initial = (len(word) == 1 and word.isupper()) or word[-2:-1] == "."
    return not is_initial or bool(OPENING_WORD.match(text, stop.end()))


def _last_word(text: str, start: int, end: int) -> str:
    found = _LAST_WORD.search(text, start, end)
    return found.group().lstrip(".'’") if found else ""


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """A run-on is cut at the strongest pause in the second half of each stretch."""
    while end - start > MAX_LENGTH:
        pauses = (pause.match(text, start + MAX_LENGTH // 2, start + MAX_LENGTH) for pause in _PAUSES)
        cut = next((pause.end() for pause in pauses if pause), start + MAX_LENGTH)
        yield start, start + len(text[start:cut].rstrip())
        start = cut
        while start < end and text[start].isspace():
            start += 1
    if start < end:
        yield start, end


def find_sentences(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    spans = [span for start, end in tables["paragraphs"].iter_rows() for span in split(tables.text, start, end)]
    return {"sentences": make("sentences", pl.DataFrame(spans, ["start", "end"], orient="row"))}


STAGE = Stage(
    name="sentences",
    label="Finding sentences",
    version=2,
    needs=("paragraphs",),
    makes=("sentences",),
    run=find_sentences,
    cost=0.2,
)
