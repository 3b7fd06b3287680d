"""The evidence for who tells each segment, of which the tales in quotation marks are no part."""

import numpy as np
import polars as pl

from inquit.pipeline.narrators import uses
from inquit.pipeline.narrators.candidates import FIRST_NAMED, NOBODY, UNNAMED, Candidates, from_counts
from inquit.pipeline.narrators.chain import Chain, Features, Floats
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.segments import CUE_REACH, Segment

MOST_CALLED = 30  # candidates, besides those whom a heading, a signature or a hand-over names
# Shares of the tokens that lie between those of third-person and of first-person prose.
TYPICAL_I, TYPICAL_ACTS, TYPICAL_WE = 0.005, 0.001, 0.001
FEW_TOKENS = 100
MOST_ACTS = 2  # whoever acts more often under a heading is its subject, in the third person
NEARBY = 5000  # characters
_BOUNDARIES = (
    *("opens_story", "opens_division", "opens_section", "names_a_paper", "greets", "after_signature"),
    *("handed_over", "taken_back", "plainly_handed_over", "opens_tale", "plainly_taken_back", "near_story_word"),
)


def outer_chain(evidence: Evidence) -> tuple[Candidates, Chain]:
    segments = evidence.segments
    actors = evidence.nearest_actor(evidence.extents["start"], before=True)
    handed_to = [names if segment.handed_over else [] for segment, names in zip(segments, actors, strict=True)]
    ended = [_named_as_ending(evidence, segment) for segment in segments]
    taken_from = [*ended[1:], []]
    in_headings = [[] if named.bare else named.writers for named in evidence.headings]
    as_headings = [named.writers if named.bare else [] for named in evidence.headings]
    in_divisions = [[] if named.bare else named.writers for named in evidence.divisions]
    by_headings = (*in_headings, *as_headings, *in_divisions)
    people = Candidates([_most_called(evidence)], by_headings, evidence.signers, handed_to, taken_from)
    is_nobody, is_named = people.states == NOBODY, people.states >= FIRST_NAMED

    counts = people.counts(evidence.uses, "segment", len(segments))
    first_person = _first_person(evidence)
    length = first_person["nobody_length"]
    in_book = _in_whole_book(counts, people.states)
    acts_nearby = _nearby(evidence, counts["acts"])
    is_absent = acts_nearby == 0
    telling = from_counts(counts) | {name: values * is_nobody for name, values in first_person.items()}
    telling |= {
        "named_length": length * is_named,
        "called_throughout": length * in_book["called_in_book"],
        "narrated_throughout": length * in_book["narrated_in_book"],
        "answers_and_is_absent": np.log1p(sum(counts[kind] for kind in uses.ANSWERED)) * is_absent,
        "called_and_is_absent": np.log1p(sum(counts[kind] for kind in uses.UNANSWERED)) * is_absent,
        "acts_nearby": np.log1p(acts_nearby - counts["acts"]) * np.sqrt(length),
        "heading_names": people.marked(in_headings) * (counts["acts"] <= MOST_ACTS),
        "heading_is_name": people.marked(as_headings),
        "division_names": people.marked(in_divisions),
        "taken_from": people.marked(taken_from),
        "has_ended": people.marked(ended),
        "signs": people.marked(evidence.signers),
        "is_addressee": people.marked(evidence.addressees),
    }

    has_writer = people.marked(in_headings).any(axis=1, keepdims=True)
    changes = np.minimum(np.arange(len(segments)), 1.0)[:, None]  # the first teller takes over from nobody
    taking_over = {name: changes * np.array([[getattr(each, name)] for each in segments]) for name in _BOUNDARIES}
    taking_over["names_a_paper"] = np.maximum(taking_over["names_a_paper"], changes * has_writer)
    own = sum(counts[kind] for kind in (*uses.CLAIMS, *uses.ANSWERED)) + telling["signs"] + telling["heading_names"]
    has_told = own.cumsum(axis=0) - own > 0
    taking_over |= in_book | {
        "change": changes,
        "change_to_nobody": changes * is_nobody,
        "change_to_named": is_named * 1.0,
        "headed_by": people.marked(named.writers for named in evidence.headings) * (counts["acts"] == 0),
        "taken_back_by_earlier": taking_over["taken_back"] * has_told,
        "handed_to": people.marked(handed_to),
    }
    return people, Chain(telling, taking_over, np.ones((len(segments), len(people.states)), bool))


def _named_as_ending(evidence: Evidence, segment: Segment) -> list[str]:
    """Whoever is named first where a segment takes the word back: "So ended Ruth's story"."""
    if not segment.taken_back:
        return []
    near = pl.col("start").is_between(segment.start, segment.start + CUE_REACH)
    return evidence.uses.filter(near, pl.col("kind").is_in(uses.IN_NARRATION))["character"].head(1).to_list()


def _most_called(evidence: Evidence) -> list[str]:
    """Those whose name the "I" claims or answers to, and then those who are called by it at all."""
    kind = pl.col("kind")
    called = evidence.uses.filter(kind.is_in([*uses.CLAIMS, *uses.CALLS])).group_by("character")
    ranked = called.agg(answers=(kind != "called").sum(), calls=pl.len())
    return ranked.sort("answers", "calls", "character", descending=True)["character"].head(MOST_CALLED).to_list()


def _nearby(evidence: Evidence, counts: Floats) -> Floats:
    """For each segment, the sum of the counts over the segments that lie within NEARBY of it, and itself."""
    starts, ends = evidence.extents["start"].to_numpy(), evidence.extents["end"].to_numpy()
    running = np.vstack([np.zeros(counts.shape[1]), counts.cumsum(axis=0)])
    return running[np.searchsorted(starts, ends + NEARBY)] - running[np.searchsorted(ends, starts - NEARBY)]


def _in_whole_book(counts: Features, states: np.ndarray) -> Features:
    """[states]: a narrator is called by name far more often than the narration uses it."""

    def total(*kinds: str) -> Floats:
        return sum(counts[kind].sum(axis=0) for kind in kinds) + np.zeros(1)

    answers = total(*uses.CLAIMS, *uses.ANSWERED) + 1
    calls = total(*uses.CLAIMS, *uses.CALLS) + 1
    unlike_a_narrator = total("acts", "narrated", "called_by_me") + 1
    return {
        "answers_in_book": np.log(answers / answers.max()) * (states >= FIRST_NAMED),
        "called_in_book": np.log(calls / unlike_a_narrator).clip(0),
        "narrated_in_book": np.log(unlike_a_narrator / calls).clip(0),
        "listens_in_book": np.log1p(total("addressed_in_narration")),  # as the narrator of a frame does
        "unnamed_beside_named": np.log((answers / np.sqrt(unlike_a_narrator)).max()) * (states == UNNAMED),
    }


def _first_person(evidence: Evidence) -> Features:
    """[segments, 1]: the evidence that nobody says "I". An "I" who only comments, as an author does, is nobody."""
    tokens = evidence.placed(uses.narration(evidence.tables))
    tags = evidence.placed(evidence.tables.derived(uses.turns).filter("says_i"))

    def tally(rows: pl.DataFrame) -> Floats:
        return np.bincount(rows["segment"] + 1, minlength=len(evidence.segments) + 1)[1:, None].astype(np.float64)

    size = tally(tokens)
    length = np.log1p(size / FEW_TOKENS)

    def excess(column: str, typical: float) -> Floats:
        """The log of how much commoner than `typical` these tokens are. It counts for more in a long segment."""
        share = (tally(tokens.filter(column)) + typical * FEW_TOKENS) / (size + FEW_TOKENS)
        return np.log(share / typical) * np.sqrt(length)

    return {
        "nobody_length": length,
        "nobody_i": excess("says_i", TYPICAL_I),
        "nobody_i_acts": excess("acts", TYPICAL_ACTS),
        "nobody_we": excess("says_we", TYPICAL_WE),
        "nobody_i_speaks": np.log1p(tally(tags)),
    }
