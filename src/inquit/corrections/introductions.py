"""Which people in a log of release 0.1.0 were brought into the cast by a correction.

A reference says so in `introduced_as`, so that it goes when that correction is undone. Release 0.1.0 did not write that
key, but it follows from the corrections that stood when each line was written.
"""

from collections.abc import Sequence

from inquit.store.log import Record

# For each operation that gives a name, the field that holds it.
NEW_NAME = {"split": "new_name", "add_character": "name", "rename": "to"}


def with_introductions(log: Sequence[Record]) -> list[Record]:
    """The same records, with `introduced_as` in each reference that lacks it and should have it."""
    by_id = {record["id"]: record for record in log}
    naming: list[Record] = []  # the book's own corrections that gave a name
    gone: set[str] = set()
    introduced: dict[str, str] = {}
    completed = []
    for record in log:
        completed.append(_completed(record, introduced) if introduced else record)
        if "layer" in record:
            continue
        if record["operation"] in NEW_NAME:
            naming.append(record)
        elif (target := by_id.get(record.get("undoes", ""))) is None:
            continue
        elif "undoes" in target:
            gone.discard(target["undoes"])
        else:
            gone.add(target["id"])
        introduced = _introduced([each for each in naming if each["id"] not in gone])
    return completed


def _introduced(naming: Sequence[Record]) -> dict[str, str]:
    """For each person whom these records brought in, by their last name, the name that they came in under."""
    introduced: dict[str, str] = {}
    for record in naming:
        old, new = str(record.get("name")), str(record.get(NEW_NAME[record["operation"]]))
        if record["operation"] != "rename":
            introduced[new] = new
        elif old in introduced:
            introduced[new] = introduced.pop(old)
        else:
            introduced.pop(new, None)
    return introduced


def _completed(record: Record, introduced: dict[str, str]) -> Record:
    people = record.get("people")
    if not isinstance(people, dict):
        return record
    completed = {
        name: {"introduced_as": introduced[name]} | reference
        for name, reference in people.items()
        if name in introduced and isinstance(reference, dict)
    }
    return record | {"people": people | completed} if completed else record
