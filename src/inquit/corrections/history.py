"""Which of a log's records apply, for the book itself and for each annotator.

A record with a `layer` is an annotator's, and leaves the book alone unless a `use_layer` record says otherwise.
The records that one action of a user wrote share an `action`, which is the id of the first of them.
"""

import unicodedata
import uuid
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from inquit.corrections.introductions import with_introductions
from inquit.errors import UsageError
from inquit.store.log import Record

EDITOR = "editor"
CONSENSUS, MODEL = "consensus", "model"
LONGEST_NAME = 200
# The keys in which two sendings of the same action may differ.
INCIDENTAL = frozenset({"id", "time", "action", "summary", "people"})
# What an annotator is asked, and so must not be shown.
ANSWERS = frozenset({"set_quotation", "edit_evidence", "label_passage"})


def stamped(log: Sequence[Record], entries: Iterable[Record], by: str, layer: str | None) -> list[Record]:
    """The entries as records that come after all of `log`, whatever this machine's clock says."""
    time = datetime.now(UTC)
    if log:
        time = max(time, datetime.fromisoformat(log[-1]["time"]).astimezone(UTC))
    whose: Record = {"by": by} if layer is None else {"by": by, "layer": layer}
    if layer == CONSENSUS:
        whose["seen"] = _last_times(log)
    records = []
    for entry in entries:
        time += timedelta(microseconds=1)
        records.append({"id": uuid.uuid4().hex[:16], "time": time.isoformat("T", "microseconds"), **whose, **entry})
    return joined(records)


def joined(records: Sequence[Record]) -> list[Record]:
    """The records as one action. A lone record needs no mark."""
    return [record | {"action": records[0]["id"]} for record in records] if len(records) > 1 else list(records)


def actions(records: Iterable[Record]) -> list[list[Record]]:
    """The records of each action, oldest first."""
    grouped: dict[str, list[Record]] = {}
    for record in records:
        grouped.setdefault(str(record.get("action", record["id"])), []).append(record)
    return list(grouped.values())


def repeated(log: Sequence[Record], added: Sequence[Record]) -> list[Record]:
    """The last action of their layer, if the `added` records only say the same again."""

    def essence(record: Record) -> Record:
        return {key: value for key, value in record.items() if key not in INCIDENTAL}

    latest = of_layer(log, added[0].get("layer"))[-len(added) :]
    return latest if list(map(essence, latest)) == list(map(essence, added)) else []


def undoing(record_id: str, summary: str) -> Record:
    """The entry that takes a record back."""
    return {"operation": "undo", "summary": summary, "undoes": record_id}


def first_undone(log: Sequence[Record], record: Record) -> Record:
    """The correction that an undo or a redo is about. Any other record is about itself."""
    for earlier in reversed(log):
        if record.get("undoes") == earlier["id"]:
            record = earlier
    return record


def is_undone(action: Sequence[Record], gone: set[str]) -> bool:
    return all(record["id"] in gone for record in action)


def _last_times(log: Sequence[Record]) -> dict[str, str]:
    """The time of each annotator's last record: how much of their work a decision in the consensus is based on."""
    times = {record["layer"].casefold(): record["time"] for record in log if "layer" in record}
    times.pop(CONSENSUS, None)
    return times


def tidy_name(name: Any, what: str = "name") -> str:
    """A name as it is stored: on one line, and with nothing in it that cannot be printed."""
    tidy = " ".join(unicodedata.normalize("NFC", name).split()) if isinstance(name, str) else ""
    if not tidy or len(tidy) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in tidy):
        raise UsageError(f"{name!r:.60} cannot be a {what}.", f"Give 1 to {LONGEST_NAME} printable characters.")
    return tidy


def layers(log: Sequence[Record]) -> list[str]:
    """The annotators, and the consensus if there is one, in the order in which they began."""
    spellings: dict[str, str] = {}
    for name in dict.fromkeys(record["layer"] for record in log if "layer" in record):
        spellings.setdefault(name.casefold(), name)
    return list(spellings.values())


def of_layer(log: Sequence[Record], layer: str | None) -> list[Record]:
    """One annotator's records, or with `None` the book's own corrections."""
    key = (layer or "").casefold()
    return [record for record in log if record.get("layer", "").casefold() == key]


def undone(records: Sequence[Record]) -> set[str]:
    """The ids of the records that have been undone. To redo is to undo an undo."""
    gone: set[str] = set()
    for record in reversed(records):
        if record["operation"] == "undo" and record["id"] not in gone:
            gone.add(record.get("undoes", ""))
    return gone


def standing(records: Sequence[Record]) -> list[Record]:
    gone = undone(records)
    return [record for record in records if record["operation"] != "undo" and record["id"] not in gone]


def hides_model(log: Sequence[Record], layer: str) -> bool:
    choices = [record for record in of_layer(log, layer) if record["operation"] == "begin"]
    return bool(choices[-1].get("hide_model")) if choices else True


def is_blind(log: Sequence[Record], layer: str) -> bool:
    """Whether an annotator has never been shown the model's answers. Hiding them again does not make one blind."""
    return all(record.get("hide_model") for record in of_layer(log, layer) if record["operation"] == "begin")


def layer_in_use(log: Sequence[Record]) -> str | None:
    """The layer that drives the analysis, if one does."""
    used = [r.get("annotator") for r in standing(of_layer(log, None)) if r["operation"] == "use_layer"]
    return str(used[-1]) if used and used[-1] else None


def in_force(log: Sequence[Record], layer: str | None = None, blind: bool = False) -> list[Record]:
    """The records that make the book, or that make an annotator's view of it.

    An annotator shares the book's corrections, but when `blind` only those to the cast and the spans.
    """
    shown = {"", (layer or layer_in_use(log) or "").casefold()}
    records = [record for record in standing(with_introductions(log)) if record.get("layer", "").casefold() in shown]
    if not blind:
        return records
    visible = []
    for record in records:
        if "layer" in record:
            visible.append(record)
        elif record["operation"] not in ANSWERS:
            visible.append({key: value for key, value in record.items() if key != "answers"})
    return visible


def undos_of(log: Sequence[Record], action: Sequence[Record]) -> list[str]:
    """The ids of the undos that keep an action undone. Two people may each have made some."""
    ids, gone = {record["id"] for record in action}, undone(log)
    return [undo["id"] for undo in log if undo.get("undoes") in ids and undo["id"] not in gone]
