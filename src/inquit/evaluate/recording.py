"""Writing an evaluation's table into the package's file of figures."""

import json

import polars as pl

from inquit.core import figures
from inquit.store.files import write_file

DECIMALS = 4


def record(name: str, table: pl.DataFrame, source: str) -> None:
    """Replace one measurement, and leave the others as they are.

    Args:
        name: What the manual and the methods paragraph call the measurement.
        table: Its figures.
        source: The command that measured them.
    """
    rounded = table.with_columns(pl.col(pl.Float32, pl.Float64).cast(pl.Float64).round(DECIMALS).fill_nan(None))
    measurements = figures.measurements()
    measurements[name] = {"source": source, "rows": rounded.to_dicts()}
    entries = [_entry(name, measurements[name]) for name in sorted(measurements)]
    write_file(figures.FILE, "{\n" + ",\n".join(entries) + "\n}\n")


def _entry(name: str, measurement: figures.Measurement) -> str:
    """JSON with a row on each line, so that a change to the file reads as a change to a table."""
    rows = ",\n".join(f"    {json.dumps(row)}" for row in measurement["rows"])
    return f'  {json.dumps(name)}: {{"source": {json.dumps(measurement["source"])}, "rows": [\n{rows}\n  ]}}'
