"""From the teller of each segment and each tale to the rows of `narrators`, with their levels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import polars as pl

from inquit.core.marks import has_words
from inquit.core.people import UNNAMED_NARRATOR, UNSURE_NARRATOR, name_key
from inquit.core.schemas import make
from inquit.core.spans import containing
from inquit.core.stretches import cover
from inquit.pipeline.narrators.candidates import FIRST_NAMED, UNNAMED, Candidates
from inquit.pipeline.narrators.chain import Floats
from inquit.pipeline.narrators.evidence import Evidence

LEAST_FOR_NAME = 0.55  # a probability


@dataclass(frozen=True)
class Teller:
    """Who tells a stretch. `character` is None in the third person."""

    character: str | None
    level: int
    confidence: float
    story: int
    addressee: str | None = None


Told = list[tuple[int, int, Teller]]


def chosen(probabilities: Floats) -> list[int]:
    """The state of each row. A name must have a clear lead: an unnamed narrator is better than a wrong one."""
    best = probabilities.argmax(axis=1)
    needed = np.where(best >= FIRST_NAMED, LEAST_FOR_NAME, 0.5)
    return np.where(probabilities.max(axis=1) > needed, best, UNNAMED).tolist()


def _unnamed(characters: pl.DataFrame, taken: Iterable[str | None] = ()) -> dict[int, str]:
    """Gives each story or tale, by its number, a teller of its own: Narrator, Narrator (2)..."""
    keys = {name_key(name) for name in (*characters.filter("named")["name"], *taken) if name}
    numbered = (UNNAMED_NARRATOR if number == 1 else f"{UNNAMED_NARRATOR} ({number})" for number in count(1))
    free = (name for name in numbered if name_key(name) not in keys)
    return defaultdict(free.__next__)


def outer_tellers(evidence: Evidence, people: Candidates, probabilities: Floats) -> list[Teller]:
    """The teller of each segment.

    Somebody who is handed the word tells inside the last teller's frame, until one of those around takes it back.
    Somebody whose heading or letter merely follows another's stands beside them.
    """
    tellers: list[Teller] = []
    frames: list[str | None] = []
    addressee, unnamed = None, _unnamed(evidence.tables["characters"])
    for at, (segment, state) in enumerate(zip(evidence.segments, chosen(probabilities), strict=True)):
        name = unnamed[segment.story] if state == UNNAMED else people.name(state)
        is_new_paper = evidence.opens_a_paper(at)
        changes = segment.opens_story or name != frames[-1]
        if segment.opens_story or name is None:
            frames = [name]
        elif name in frames:
            del frames[frames.index(name) + 1 :]
        elif segment.handed_over or (segment.near_story_word and not is_new_paper):
            frames.append(name)
        else:
            frames[-1] = name
        if changes or is_new_paper:
            others = [other for other in evidence.addressees[at] if other != name]
            addressee = others[0] if len(others) == 1 else None
        tellers.append(Teller(name, len(frames) - 1, probabilities[at, state], segment.story, addressee))
    return tellers


def tale_tellers(evidence: Evidence, people: Candidates, probabilities: Floats, outer: list[Teller]) -> list[Teller]:
    """The teller of each turn of a tale, one level inside the narration around it."""
    unnamed = _unnamed(evidence.tables["characters"], {teller.character for teller in outer})
    frames = [outer[row] for row in containing(evidence.extents, evidence.tales["start"])]
    listeners = _listeners(evidence, frames)
    tellers = []
    for at, (state, frame) in enumerate(zip(chosen(probabilities), frames, strict=True)):
        tale = evidence.tales["tale"][at]
        name = people.name(state) or unnamed[tale]
        hearer = next((listener for listener in listeners[tale] if listener != name), None)
        addressee = None if evidence.tales["written"][at] else hearer
        tellers.append(Teller(name, frame.level + 1, probabilities[at, state], frame.story, addressee))
    return tellers


def _listeners(evidence: Evidence, frames: list[Teller]) -> dict[int, list[str]]:
    """For each tale, who may be hearing it: the frame's narrator, and then whoever most acts between its turns."""
    tales = evidence.tales
    before, after = evidence.nearest_actor(tales["start"], True), evidence.nearest_actor(tales["end"], False)
    narrators: dict[int, list[str]] = {}
    actors: dict[int, Counter[str]] = defaultdict(Counter)
    for tale, frame, earlier, later in zip(tales["tale"], frames, before, after, strict=True):
        narrators.setdefault(tale, [frame.character] if frame.character else [])
        actors[tale].update(earlier + later)
    return {tale: narrators[tale] + [name for name, _ in actors[tale].most_common()] for tale in narrators}


def rows(evidence: Evidence, outer: list[Teller], inner: Sequence[Teller] = ()) -> pl.DataFrame:
    """The `narrators` table: the stretches in which somebody says "I", each with its innermost teller."""
    told: Told = [(s.start, s.end, teller) for s, teller in zip(evidence.segments, outer, strict=True)]
    if inner:
        teller_of_turn = dict(zip(evidence.tales["turn"], inner, strict=True))
        for start, end, turn in _tale_parts(evidence):
            cover(told, start, end, teller_of_turn[turn])
    found = [{"start": start, "end": end} | vars(teller) for start, end, teller in _joined(told)]
    return make("narrators", found).drop_nulls("character")


def _tale_parts(evidence: Evidence) -> list[tuple[int, int, int]]:
    """The parts of the tales, each with the space and the headings around it that no other words claim."""
    tables = evidence.tables
    parts, paragraphs, chapters = tables["tales"], tables["paragraphs"], tables["chapters"]
    found = []
    rows = containing(paragraphs, parts["start"]).tolist()
    spans = chapters[containing(chapters, parts["start"])].select("start", "end").rows()
    starts, ends = [*paragraphs["start"], len(tables.text)], [*paragraphs["end"], 0]
    for (start, end, turn), row, (opens, closes) in zip(
        parts.select("outer_start", "outer_end", "turn").iter_rows(), rows, spans, strict=True
    ):
        if not has_words(tables.text, starts[row], start):
            start = opens if ends[row - 1] <= opens else starts[row]
        if not has_words(tables.text, end, ends[row]):
            end = min(starts[row + 1], closes)
        found.append((start, end, turn))
    return found


def _joined(told: Told) -> Told:
    """Neighbours with one teller as one stretch, with their mean confidence. The unsure stay apart from the sure."""
    joined: Told = []
    for start, end, teller in told:
        if joined and joined[-1][1] == start and _is_same(joined[-1][2], teller):
            first, _, earlier = joined.pop()
            mean = np.average([earlier.confidence, teller.confidence], weights=[start - first, end - start])
            start, teller = first, replace(teller, confidence=float(mean))
        joined.append((start, end, teller))
    return joined


def _is_same(one: Teller, other: Teller) -> bool:
    equally_sure = (one.confidence < UNSURE_NARRATOR) == (other.confidence < UNSURE_NARRATOR)
    return equally_sure and replace(one, confidence=0) == replace(other, confidence=0)
