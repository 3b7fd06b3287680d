"""Tables and charts as the JSON that the browser reads."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

import polars as pl
from polars import selectors

from inquit.errors import UsageError
from inquit.report.protocols import Tabulated

DIGITS = 4


def encode(value: Any) -> str:
    """JSON in which a frame is its columns, as `static/frame.js` reads them."""
    if isinstance(value, pl.DataFrame):
        return _columns(value)
    if isinstance(value, Mapping) and any(isinstance(each, pl.DataFrame) for each in value.values()):
        return "{" + ",".join(f"{json.dumps(name)}:{encode(each)}" for name, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=dataclasses.asdict)


def _columns(frame: pl.DataFrame) -> str:
    """A column of few different strings becomes their numbers, which makes it a fifth of the size."""
    frame = frame.with_columns(selectors.float().cast(pl.Float64).round(DIGITS))
    strings = {
        column.name: column.drop_nulls().unique(maintain_order=True) for column in frame.select(selectors.string())
    }
    levels = {name: found.to_list() for name, found in strings.items() if 2 * found.len() < frame.height}
    coded = frame.with_columns(frame[name].cast(pl.Enum(found)).to_physical() for name, found in levels.items())
    columns = coded.select(pl.all().implode()).write_json()[1:-1] if frame.width else "{}"
    return f'{{"height":{frame.height},"levels":{encode(levels)},"columns":{columns}}}'


def offered(subject: Tabulated, resource: str, options: Mapping[str, Any]) -> Any:
    """The resource `table/NAME` or `chart/NAME` of a book or a corpus."""
    kind, _, name = resource.partition("/")
    if kind == "table":
        return subject.table(name, **options)
    if kind == "chart":
        from inquit.charts import theme

        with theme.unchecked():
            return theme.spec(subject.chart(name, **options))
    raise UsageError(f"There is nothing called {resource!r} here.")
