"""The measured figures, which the evaluations record and which the manual and the methods paragraph read."""

import json
from pathlib import Path
from typing import Any, TypedDict

FILE = Path(__file__).with_name("figures.json")

Row = dict[str, Any]


class Measurement(TypedDict):
    """The table that one evaluation printed. `source` says what measured it."""

    source: str
    rows: list[Row]


def measurements() -> dict[str, Measurement]:
    """Everything that has been recorded, by name."""
    return json.loads(FILE.read_bytes())


def row(name: str, **wanted: object) -> Row:
    """The one row of a measurement that has the wanted values.

    Args:
        name: The name under which the measurement was recorded.
        wanted: A value for each column that tells the row from the others.
    """
    found = [row for row in measurements()[name]["rows"] if wanted.items() <= row.items()]
    if len(found) != 1:
        raise LookupError(f"The figures called {name} have {len(found)} rows with {wanted}, and should have one.")
    return found[0]
