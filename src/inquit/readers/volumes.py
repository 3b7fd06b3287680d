"""One document from the volumes of a work."""

from collections.abc import Sequence

import polars as pl

from inquit.core.document import Document
from inquit.core.tables import Tables
from inquit.readers.limits import check_length

JOINT = "\n\n"
JOINED = ("structure", "paragraphs", "chapters", "italics")


def join_volumes(volumes: Sequence[tuple[str, Document]]) -> Document:
    """The volumes, each with its file's name and in order, as one text whose chapters are numbered through."""
    parts: dict[str, list[pl.DataFrame]] = {name: [] for name in JOINED}
    warnings: list[str] = []
    offset = 0
    for number, (file, volume) in enumerate(volumes, 1):
        for name in JOINED:
            parts[name].append(volume.tables[name].with_columns(pl.col("start", "end") + offset))
        parts["chapters"][-1] = parts["chapters"][-1].with_columns(pl.col("division").fill_null(f"Volume {number}"))
        warnings += [f"{file}: {warning}" for warning in volume.warnings]
        if set(volume.tables) - set(JOINED):
            warnings.append(f"{file}: its own annotations are not used, since it is joined to other volumes.")
        offset += len(volume.tables.text) + len(JOINT)
    text = JOINT.join(volume.tables.text for _, volume in volumes)
    check_length(text, "The joined text")
    tables = {name: pl.concat(frames) for name, frames in parts.items()}
    tables["chapters"] = tables["chapters"].with_columns(chapter=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))
    return Document(Tables(text, tables), volumes[0][1].metadata, tuple(warnings))
