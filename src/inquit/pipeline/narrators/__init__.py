"""The narrators stage: which stretches of a book an "I" tells, who that is, and inside whose frame.

`segments` cuts the book wherever the teller may change, and `headings` and `uses` read the clues into `evidence`.
`outer` turns that into features for the segments, and `inner` for the tales in quotation marks; `chain` weighs each
over the whole book, and `continuity` undoes the changes of which the text gives no sign. `stretches` gives the tellers
their levels, and `other_names` makes the changes to the cast that follow.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline import speakers
from inquit.pipeline.narrators import chain, continuity, other_names, stretches
from inquit.pipeline.narrators.candidates import Candidates
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.inner import tale_chain
from inquit.pipeline.narrators.outer import outer_chain
from inquit.pipeline.stage import Context, Stage


@dataclass(frozen=True)
class Frames:
    """A book as far as the tellers of its segments. `tables` has them as its `narrators`, and in its cast."""

    evidence: Evidence
    tellers: list[stretches.Teller]
    tables: Tables


def find_narrators(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    if not tables["tokens"].is_empty():
        tables = with_narrators(tables, chain.fitted())
    return {name: tables[name] for name in STAGE.makes}


def with_narrators(tables: Tables, weights: Mapping[str, float]) -> Tables:
    frames = find_frames(tables, weights)
    evidence, tables = frames.evidence, frames.tables
    if len(evidence.tales):
        people, tales = tale_chain(evidence, tables)
        inner = stretches.tale_tellers(evidence, people, chain.decode(tales, weights).tells, frames.tellers)
        tables = other_names.with_tellers(tables, stretches.rows(evidence, frames.tellers, inner))
    return other_names.with_full_names(tables, evidence)


def find_frames(tables: Tables, weights: Mapping[str, float]) -> Frames:
    """A narrator's other names split the evidence, so it is weighed again once they are joined."""
    evidence = Evidence(tables)
    people, probabilities = _weighed(evidence, weights)
    if joined := other_names.other_names(evidence, [people.name(state) for state in probabilities.argmax(axis=1)]):
        evidence = Evidence(other_names.with_joined(tables, joined))
        people, probabilities = _weighed(evidence, weights)
    tellers = stretches.outer_tellers(evidence, people, probabilities)
    return Frames(evidence, tellers, other_names.with_tellers(evidence.tables, stretches.rows(evidence, tellers)))


def _weighed(evidence: Evidence, weights: Mapping[str, float]) -> tuple[Candidates, chain.Floats]:
    """The candidates, and the probability that each tells each segment."""
    people, segments = outer_chain(evidence)
    return people, continuity.carried_on(evidence, people, chain.decode(segments, weights).tells)


STAGE = Stage(
    name="narrators",
    label="Finding who tells",
    version=8,
    needs=(
        *("structure", "paragraphs", "chapters", "stories", "sentences", "quoted", "tales", "tokens"),
        *("given_cast", "characters", "names"),
    ),
    makes=("characters", "names", "narrators"),
    run=find_narrators,
    models=(chain.FILE, *speakers.STAGE.models),
    cost=1,
)
