"""Tables as spreadsheets: CSV that Excel opens rightly, and workbooks. No cell of either runs as a formula."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl
from polars import selectors

from inquit.core.flat import csv_text, flatten
from inquit.errors import UsageError
from inquit.store.outputs import write_output

SHEET_ROWS = 1_048_575  # below the header
SHEET_NAME = 31
CELL_UNITS = 32_767  # of UTF-16
CUT = " [cut: a cell holds no more]"
WIDEST = 70


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark, without which Excel guesses another encoding."""
    return codecs.BOM_UTF8 + csv_text(frame).encode()


def workbook_bytes(tables: Mapping[str, pl.DataFrame]) -> bytes:
    """A sheet for each table, with a frozen header and filters. A table too long for one sheet runs on to more."""
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, "use_zip64": True}) as workbook:
        for name, frame in _sheets(tables):
            _fill(workbook, workbook.add_worksheet(name), _plain(frame))
    return buffer.getvalue()


def check_suffix(path: Path) -> None:
    """Refuse a path that `write_table` cannot write."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UsageError(f"Cannot tell what kind of table {path} should be.", "End its name with .csv or .xlsx.")


def write_table(frame: pl.DataFrame, path: Path, name: str = "table", overwrite: bool = False) -> None:
    """Write CSV or a workbook, as the suffix says, in one step. Only `overwrite` replaces a user's own file."""
    check_suffix(path)
    content = csv_bytes(frame) if path.suffix.lower() == ".csv" else workbook_bytes({name: frame})
    write_output(path, content, overwrite)


def _sheets(tables: Mapping[str, pl.DataFrame]) -> Iterator[tuple[str, pl.DataFrame]]:
    taken = {"history"}  # Excel keeps this name for itself
    for table, frame in tables.items():
        stem = re.sub(r"[\[\]:*?/\\']", "_", table) or "table"
        for first in range(0, max(frame.height, 1), SHEET_ROWS):
            name, number = stem[:SHEET_NAME], 1
            while name.lower() in taken:
                number += 1
                name = f"{stem[: SHEET_NAME - 6]} {number}"
            taken.add(name.lower())
            yield name, frame.slice(first, SHEET_ROWS)


def _plain(frame: pl.DataFrame) -> pl.DataFrame:
    """Only what a cell can hold. A float32 goes through text, so that 0.9 does not become 0.899999976."""
    frame = flatten(frame).with_columns(
        pl.col(pl.Float32).cast(pl.String).cast(pl.Float64), selectors.datetime().dt.replace_time_zone(None)
    )
    kept = selectors.numeric() | selectors.boolean() | selectors.date() | selectors.datetime()
    return frame.with_columns(selectors.float().fill_nan(None), (~kept).cast(pl.String)).with_columns(
        selectors.float().replace([float("inf"), float("-inf")], None)
    )


def _fill(workbook: Any, sheet: Any, frame: pl.DataFrame) -> None:
    header = workbook.add_format({"bold": True, "bg_color": "#EFEBE2", "bottom": 1})
    for number, column in enumerate(frame):
        style = workbook.add_format({"num_format": _number_format(column)})
        sheet.set_column(number, number, _width(column), style)
        _write_text(sheet, 0, number, column.name, header)
        for row, value in enumerate(column.to_list(), 1):
            if isinstance(value, str):
                _write_text(sheet, row, number, value, style)
            elif value is not None:
                sheet.write(row, number, value, style)
    sheet.freeze_panes(1, 0)
    if frame.width:
        sheet.autofilter(0, 0, frame.height, frame.width - 1)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > CELL_UNITS // 2 and len(units := text.encode("utf-16-le")) > 2 * CELL_UNITS:
        text = units[: 2 * (CELL_UNITS - len(CUT))].decode("utf-16-le", "ignore") + CUT
    if text.startswith("<r>") and text.endswith("</r>"):  # write_string would pass this on as markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)


def _number_format(column: pl.Series) -> str:
    if column.dtype.is_temporal():
        return "yyyy-mm-dd" if column.dtype == pl.Date else "yyyy-mm-dd hh:mm"
    return "General"


def _width(column: pl.Series) -> float:
    """Room for the header with its filter button, and for nine cells in ten."""
    usual = 8 if column.dtype.is_float() else column.cast(pl.String).str.len_chars().quantile(0.9) or 0
    return min(WIDEST, max(len(column.name) + 4, usual + 2))
