"""Who is whose kin: the table of relations, and the passages behind each row.

It is worked out from the mentions and the quotations as they have been corrected, and so follows every correction.
"""

from collections import Counter
from typing import NamedTuple

import polars as pl

from inquit.core.relations import CONVERSE, Tie
from inquit.core.schemas import SPAN
from inquit.core.spans import with_chapter
from inquit.core.tables import Tables
from inquit.english.kin import term_for
from inquit.measures.kin.clues import KINDS
from inquit.measures.kin.family import Family, Route, implied
from inquit.measures.kin.features import Evidence
from inquit.measures.kin.hints import HINTS
from inquit.measures.kin.model import find_family

TIE = dict.fromkeys(Tie._fields, pl.String)
RELATIONS = TIE | {"confidence": pl.Float32, "term": pl.String, "passages": pl.Int32, "source": pl.String}
PASSAGES = TIE | {"clue": pl.String, "through": pl.String} | SPAN
BORROWED = 2  # how many of each link's passages stand for a tie that two links imply


class Passage(NamedTuple):
    """`through` is set where the passage is about a link in a chain, and names the person in the middle."""

    clue: str
    through: str | None
    start: int
    end: int


def relations(tables: Tables) -> pl.DataFrame:
    """A row for each tie, from each side. The most mentioned come first, each with their closest kin first."""
    family, mentions = tables.derived(find_family), tables.derived(Evidence).people.mentions
    counts = Counter(tables.derived(passages).select(Tie._fields).iter_rows())
    rows = []
    for tie, confidence in family.ties.items():
        for each in (tie, tie.converse):
            term = term_for(each.relation, family.genders[each.character])
            rows.append((*each, confidence, term, counts[each], family.source(tie)))
    closeness = {relation: rank for rank, relation in enumerate(CONVERSE)}
    rows.sort(key=lambda row: (-mentions[row[0]], row[0], closeness[row[1]], -mentions[row[2]], row[2]))
    return pl.DataFrame(rows, RELATIONS, orient="row")


def passages(tables: Tables) -> pl.DataFrame:
    """The passages behind each row of `relations`, the plainest first."""
    family, evidence = tables.derived(find_family), tables.derived(Evidence)
    shown = {tie: _own_passages(evidence, tie) for tie in family.ties}
    _borrow(shown, family)
    rows = [(*each, *passage) for tie, found in shown.items() for each in (tie, tie.converse) for passage in found]
    return with_chapter(pl.DataFrame(rows, PASSAGES, orient="row"), tables["chapters"])


def _own_passages(evidence: Evidence, tie: Tie) -> list[Passage]:
    """Hints are shown only where the text has nothing plainer."""
    order = [*KINDS, *HINTS]
    clues = sorted(evidence.clues.get(tie, ()), key=lambda clue: (order.index(clue.kind), clue.start))
    clues = [clue for clue in clues if clue.kind not in HINTS] or clues
    found = [Passage(clue.kind, None, clue.start, clue.end) for clue in clues]
    found += [Passage("name", None, *span) for span in evidence.people.uses_of_surname(tie.character, tie.other)]
    return list(dict.fromkeys(found))


def _borrow(shown: dict[Tie, list[Passage]], family: Family) -> None:
    """Add to each tie the first passages of the two links that imply it most surely. A link may have borrowed too."""
    waiting = {tie: routes for tie, routes in implied(family.ties).items() if tie in shown}
    while waiting:
        ready: dict[Tie, Route] = {}
        for tie, routes in waiting.items():
            usable = [
                route for route in routes if all(shown[link] or link.pair in family.decided for link in route.links)
            ]
            if usable:
                ready[tie] = max(usable)
        for tie, route in ready.items():
            borrowed = [passage for link in route.links for passage in shown[link][:BORROWED]]
            shown[tie] = shown[tie] + [passage._replace(through=route.through) for passage in borrowed]
        waiting = {tie: routes for tie, routes in waiting.items() if ready and tie not in ready}
