"""The log as people read it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import polars as pl

from inquit.core.tables import Tables
from inquit.corrections import history
from inquit.corrections.anchors import Anchor, MisfitError, locate
from inquit.corrections.resolve import Resolution
from inquit.measures.evidence import found_spans
from inquit.store.log import Record

COLUMNS = {"number": pl.Int32} | dict.fromkeys(("time", "by", "operation", "summary", "status", "problem"), pl.String)


def numbered(records: Sequence[Record]) -> dict[str, Record]:
    """The records that are listed, by id: the first is number 1."""
    return {record["id"]: record for record in records if record["operation"] not in ("undo", "begin")}


def corrections(records: Sequence[Record], resolution: Resolution) -> pl.DataFrame:
    gone = history.undone(records)
    problems = resolution.state.misfits | _lost_evidence(resolution) if records else {}
    rows = [
        (
            *(number, record["time"][:19].replace("T", " "), record["by"], record["operation"], record["summary"]),
            "undone" if key in gone else "does not fit" if key in problems else "applied",
            problems.get(key),
        )
        for number, (key, record) in enumerate(numbered(records).items(), 1)
    ]
    return pl.DataFrame(rows, COLUMNS, orient="row")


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


def _anchors(value: Any) -> Iterator[Anchor]:
    if isinstance(value, dict) and value.keys() >= {"start", "end", "before", "text", "after"}:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _anchors(inner)


def _is_in(tables: Tables, place: Anchor) -> bool:
    try:
        return bool(locate(tables, place))
    except (MisfitError, TypeError):
        return False
