"""Keeping one "I" where a book gives no sign of another.

The chain adds up its evidence segment by segment. Over half a book, a false name, a pet name or a few slips of the
parser can therefore outweigh the cost of a change, and one teller comes out as two.
"""

from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import polars as pl

from inquit.pipeline.narrators.candidates import NOBODY, UNNAMED, Candidates
from inquit.pipeline.narrators.chain import Floats
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.stretches import chosen

MOST_ACTS = 0.25  # to a segment: whoever acts more often in a narration is not its teller
COMPANY = 3  # the people who act most in a narration


def carried_on(evidence: Evidence, people: Candidates, probabilities: Floats) -> Floats:
    """The probabilities, with those of a teller who is only the one before or after given to that one."""
    states, probabilities = np.array(chosen(probabilities)), probabilities.copy()
    while found := _needless_change(evidence, people, states):
        run, teller = found
        probabilities[run, teller] += probabilities[run, states[run[0]]]
        probabilities[run, states[run[0]]] = 0
        states[run] = teller
        whole = next(joined for joined in _runs(states) if run[0] in joined)
        probabilities[whole] = probabilities[whole].mean(axis=0)
    return probabilities


def _runs(states: np.ndarray) -> list[list[int]]:
    """The segments that follow each other with one teller."""
    return [list(run) for _, run in groupby(range(len(states)), states.__getitem__)]


def _needless_change(evidence: Evidence, people: Candidates, states: np.ndarray) -> tuple[list[int], int] | None:
    """A run of segments, and the neighbour who tells it too: the one whom the book names more."""
    times_named = Counter(evidence.uses["character"])
    for neighbours in pairwise(_runs(states)):
        tellers = [states[run[0]] for run in neighbours]
        if NOBODY in tellers or _shows_a_change(evidence, neighbours[1][0]):
            continue
        lesser, greater = sorted(tellers, key=lambda state: times_named[people.name(state)])
        run = neighbours[tellers.index(lesser)]
        told = run if lesser == UNNAMED else np.flatnonzero(states == lesser).tolist()
        narrations = {people.name(lesser): told, people.name(greater): np.flatnonzero(states == greater).tolist()}
        if _are_one(evidence, narrations):
            return run, int(greater)
    return None


def _shows_a_change(evidence: Evidence, at: int) -> bool:
    """Whether anything but a plain heading stands before this segment. "Part III" after "Part II" is plain."""
    before, segment = evidence.segments[at - 1 : at + 1]
    is_next_part = before.division and segment.division and not evidence.divisions[at].writers
    is_handed_on = segment.handed_over or segment.plainly_handed_over or segment.taken_back
    opens_another = segment.opens_story or (segment.opens_division and not is_next_part)
    return evidence.opens_a_paper(at) or is_handed_on or segment.plainly_taken_back or opens_another


def _are_one(evidence: Evidence, narrations: dict[str | None, list[int]]) -> bool:
    """Whether two tellers, each with their segments, tell of the same people and hardly of each other."""
    acts = evidence.uses.filter(kind="acts")
    actors = {name: acts.filter(pl.col("segment").is_in(told))["character"] for name, told in narrations.items()}
    one, other = narrations
    for teller, told_of in ((one, other), (other, one)):
        if actors[teller].eq_missing(told_of).sum() > MOST_ACTS * len(narrations[teller]):
            return False
    counts = actors[other].value_counts().sort("count", "character", descending=True)
    return actors[one].is_in(counts["character"].head(COMPANY).implode()).any()
