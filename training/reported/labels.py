"""The labelled runs of narration. A language model read each run and marked its reported speech and thought.

A line of `labels.jsonl` is one run: its `file`, `start`, `length`, and the `hash` of its text. It was `chosen` at
random, for being rich in questions and modal verbs, or where an earlier model was unsure. Each of its `stretches` is a
start, an end, a mode, a form, and the place of a name or a noun for its owner (null if there is none). Those offsets
count from the start of the run.

In `quotations.jsonl`, each run is a quotation with no "I" or "you". It has a stretch if it is indirect speech.
In `hearsay.jsonl`, each is a verb of saying in a quotation, with the words after it. It has a stretch if they report
something that was said, as in "he told me to go" and not in "I tell you it is late" or "ask him to go".
"""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit.core.schemas import SPAN
from inquit.core.tables import Tables

NARRATION, QUOTATIONS = Path(__file__).with_name("labels.jsonl"), Path(__file__).with_name("quotations.jsonl")
HEARSAY = Path(__file__).with_name("hearsay.jsonl")
STRETCH = SPAN | {"mode": pl.String, "form": pl.String, "owner_at": pl.Int32}


@dataclass(frozen=True)
class Labels:
    """The `runs` of one book that were read, and the reported `stretches` in them."""

    runs: pl.DataFrame
    stretches: pl.DataFrame


def runs_by_file(labels: Path) -> dict[str, list[dict]]:
    found = defaultdict(list)
    for line in labels.read_text(encoding="utf-8").splitlines():
        run = json.loads(line)
        found[run["file"]].append(run)
    return found


def placed(runs: list[dict], tables: Tables) -> Labels:
    """The labels in this reading of their book. A run whose text has changed is left out."""
    spans, stretches = [], []
    for run in runs:
        at = _find(run, tables)
        if at is not None:
            spans.append((at, at + run["length"]))
            for start, end, mode, form, owner in run["stretches"]:
                stretches.append((at + start, at + end, mode, form, None if owner is None else at + owner))
    return Labels(pl.DataFrame(spans, SPAN, orient="row"), pl.DataFrame(stretches, STRETCH, orient="row").sort("start"))


def _find(run: dict, tables: Tables) -> int | None:
    """Where the run begins: where it did, or else at some other paragraph."""
    for start in (run["start"], *tables["paragraphs"]["start"]):
        text = tables.text[start : start + run["length"]]
        if hashlib.sha256(text.encode()).hexdigest().startswith(run["hash"]):
            return start
    return None
