"""What the cast's models were unsure of, kept so that the user can be asked.

A doubt points at people by the start of a use of their name, so it follows them through renames and merges.
"""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from inquit.core.schemas import make
from inquit.pipeline.cast.naming import aliases_of
from inquit.pipeline.cast.people import CastMember, Decision

LEAST_CHANCE = 0.01


def cast_doubts(decision: Decision) -> pl.DataFrame:
    anchors = {group: _anchor(person) for group, person in decision.people.items() if person.uses}
    rows = [*_merges(decision, anchors), *_splits(decision, anchors), *_nobodies(decision, anchors)]
    worth_keeping = [row for row in rows if row["chance"] >= LEAST_CHANCE]
    return make("cast_doubts", worth_keeping).sort("start", maintain_order=True)


def _anchor(person: CastMember) -> int:
    """The first use of their commonest name."""
    commonest = Counter(use.form for use in person.uses).most_common(1)[0][0]
    return next(use.start for use in person.uses if use.form == commonest)


def _merges(decision: Decision, anchors: dict[int, int]) -> Iterator[dict]:
    judged = decision.judged
    for rarer, commoner, chance in zip(judged.rarer, judged.commoner, judged.chances, strict=True):
        if rarer in anchors and commoner in anchors:
            both_listed = decision.people[rarer].listed and decision.people[commoner].listed
            if not both_listed:
                yield {"kind": "merge", "start": anchors[rarer], "other": anchors[commoner], "chance": chance}


def _splits(decision: Decision, anchors: dict[int, int]) -> Iterator[dict]:
    groups = decision.judged.groups
    for join in decision.joins:
        group = groups.of_form[join.host]
        chance = 1 - join.chance
        if group in anchors and chance >= LEAST_CHANCE:
            forms = {groups.survey.forms[number] for number in join.guest}
            if uses := [use for use in decision.people[group].uses if use.form in forms]:
                places = {"start": uses[0].start, "other": anchors[group]}
                yield {"kind": "split", **places, "aliases": aliases_of(uses), "chance": chance}


def _nobodies(decision: Decision, anchors: dict[int, int]) -> Iterator[dict]:
    for group, start in anchors.items():
        person = decision.people[group]
        if not any(use.alias.islower() or use.form.owner for use in person.uses):
            yield {"kind": "person", "start": start, "aliases": aliases_of(person.uses), "chance": 1 - person.chance}
