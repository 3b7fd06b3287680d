"""The log as people read it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
import polars as pl

from inquit.core.tables import Tables
from inquit.core.wording import in_words
from inquit.corrections import history
from inquit.corrections.anchors import Anchor, MisfitError, locate
from inquit.corrections.operations import OPERATIONS
from inquit.corrections.resolve import Resolution
from inquit.measures.evidence import found_spans
from inquit.store.log import Record

LISTED_IN_FULL = 3
COLUMNS = {
    "number": pl.Int32,
    **dict.fromkeys(("time", "by", "operation", "summary", "status", "problem"), pl.String),
    "changes": pl.Int32,
}


def numbered(records: Sequence[Record]) -> list[list[Record]]:
    """The actions that are listed: the first is number 1."""
    return history.actions(record for record in records if record["operation"] not in ("undo", "begin"))


def summary(action: Sequence[Record]) -> str:
    """An action in words."""
    summaries = list(dict.fromkeys(record["summary"] for record in action))
    if len(summaries) <= LISTED_IN_FULL:
        return " ".join(summaries)
    return f"{summaries[0]} And {len(summaries) - 1:,} more."


def corrections(records: Sequence[Record], resolution: Resolution) -> pl.DataFrame:
    gone = history.undone(records)
    problems = resolution.state.misfits | _lost_evidence(resolution) if records else {}
    rows = []
    for number, action in enumerate(numbered(records), 1):
        own_problems = dict.fromkeys(problems[record["id"]] for record in action if record["id"] in problems)
        status = "does not fit" if own_problems else "applied"
        rows.append(
            {
                "number": number,
                "time": action[0]["time"][:19].replace("T", " "),
                "by": action[0]["by"],
                "operation": action[0]["operation"],
                "summary": summary(action),
                "status": "undone" if history.is_undone(action, gone) else status,
                "problem": " ".join(own_problems) or None,
                "changes": len(action),
            }
        )
    return pl.DataFrame(rows, COLUMNS)


def in_words_for_methods(corrections: pl.DataFrame) -> str:
    """A sentence that counts the applied rows of `corrections` by what they changed."""
    counts: Counter[str] = Counter()
    for name, changes in corrections.filter(status="applied").select("operation", "changes").iter_rows():
        if name in OPERATIONS and (topic := OPERATIONS[name].topic):
            counts[topic] += changes
    kinds = [f"{count:,} to {topic}" for topic, count in counts.most_common()]
    return f"Corrections made by hand: {in_words(kinds)}." if kinds else "No correction was made by hand."


def _lost_evidence(resolution: Resolution) -> dict[str, str]:
    """Relabelled evidence that the analysis no longer finds. To have lost what was rejected is no misfit."""
    state = resolution.state
    edits = {
        (state.cast.name(edit["person"]), edit["component"], *span): edit["record"]
        for span, edits in state.evidence.items()
        for edit in edits
        if edit["component"] and edit["relabel"]
    }
    if not edits:
        return {}
    found = resolution.tables.derived(found_spans).filter(pl.col("start").is_in([key[2] for key in edits]))
    lost = edits.keys() - set(found.select("character", "component", "start", "end").iter_rows())
    return {edits[key]: "That evidence is no longer found." for key in lost}


def concerns(tables: Tables, records: Sequence[Record]) -> bool:
    """Whether most of the first places that the records speak of are in this text."""
    places = list(islice(_anchors(list(records)), 50))
    return 2 * sum(_is_in(tables, place) for place in places) >= len(places)


def _anchors(value: Any) -> Iterator[Any]:
    if isinstance(value, dict) and value.keys() >= {"start", "end", "before", "text", "after"}:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _anchors(inner)


def _is_in(tables: Tables, place: Any) -> bool:
    try:
        return bool(locate(tables, msgspec.convert(place, Anchor)))
    except (MisfitError, msgspec.ValidationError):
        return False
