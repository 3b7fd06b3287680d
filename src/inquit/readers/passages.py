"""Sheets of loose passages, such as the files of Guhr et al. (2025)."""

import itertools
import re
from pathlib import Path

import polars as pl

from inquit.core.types import Location
from inquit.errors import InputError
from inquit.readers.repair import ungarbled
from inquit.readers.sheets import Sheet, label_key, read_sheet

TEXT = ("passage", "passages", "segment", "excerpt", "extract", "sentence", "sentences", "content")
LABEL = ("label", "tag", "class", "category", "setting", "annotation", "validation")
MAX_PASSAGE_CHARACTERS = 200_000


def read_passages(path: Location, column: str | None = None, label: str | tuple[str, ...] | None = None) -> Sheet:
    """A sheet whose `frame` has the column `passage`, and `labelled` if a `label` header or headers are given."""
    wanted: dict[str, tuple[str, ...]] = {"passage": (column,) if column else ("text", *TEXT)}
    if label:
        wanted["labelled"] = (label,) if isinstance(label, str) else label
    sheet = read_sheet(path, wanted)
    if sheet.frame["passage"].is_null().all():
        raise InputError(f"{sheet.name} has no passages.", f"Put one a row under '{sheet.headers['passage']}'.")
    if too_long := (sheet.frame["passage"].str.len_chars() > MAX_PASSAGE_CHARACTERS).arg_true().to_list():
        cause = f"{sheet.where(too_long[0])} has more than {MAX_PASSAGE_CHARACTERS:,} characters."
        raise InputError(cause, "Cut it into passages, or give the whole text to `inquit analyze`.")
    return sheet


def read_labelled(
    path: Location, column: str | None = None, label: str | None = None
) -> tuple[pl.DataFrame, list[str]]:
    """Each different `passage` once, with its commonest `label`; and warnings of what is left out."""
    rows = read_passages(path, column, label or LABEL).frame
    usable = rows.drop_nulls(["passage", "labelled"])
    if usable.is_empty():
        raise InputError(f"No passage of {Path(path).name} has a label.", "Fill in the column of labels, and save it.")
    names = pl.Series(map(label_key, usable["labelled"]), dtype=pl.String)
    votes = usable.select(passage=pl.Series(tidy_all(usable["passage"]), dtype=pl.String), label=names)
    chosen = votes.group_by("passage", maintain_order=True).agg(pl.col("label").mode())
    agreed = chosen.filter(pl.col("label").list.len() == 1).with_columns(pl.col("label").list.first())
    left_out = {"rows with no passage or no label": rows.height - usable.height}
    left_out["passages whose labels are evenly split"] = chosen.height - agreed.height
    return agreed, [f"Left out: {why} ({count:,})." for why, count in left_out.items() if count]


def with_scores(sheet: Sheet, scores: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """The sheet's own columns, then the scores; and a warning for each column that had to yield its name."""
    taken = {name.casefold() for name in (*sheet.original.columns, *scores.columns)}
    renamed = {}
    for name in sheet.original.columns:
        if name.casefold() in map(str.casefold, scores.columns):
            choices = (f"{name} ({number})" for number in itertools.count(1))
            renamed[name] = next(choice for choice in choices if choice.casefold() not in taken)
    kept = pl.DataFrame([_as_numbers(column) for column in sheet.original.rename(renamed)])
    return kept.hstack(scores), [f"The column {old!r} is kept as {new!r}." for old, new in renamed.items()]


def _as_numbers(column: pl.Series) -> pl.Series:
    """Numbers, where that changes no cell: `007` and an identifier too long for a spreadsheet stay text."""
    for kind in (pl.Int32, pl.Float64):
        numbers = column.cast(kind, strict=False)
        if numbers.cast(pl.String).equals(column) and numbers.is_finite().all():
            return numbers
    return column


def tidy(passage: str | None) -> str:
    """A passage as one line, with mis-decoded punctuation mended and words rejoined that a line end had split."""
    mended = ungarbled(passage or "")
    line = " ".join(mended.replace('\\"', '"').split())
    return re.sub(r"(?<=[a-z])[-¬] (?=[a-z])", "", line)


def tidy_all(passages: pl.Series) -> list[str]:
    return [tidy(passage) for passage in passages]
