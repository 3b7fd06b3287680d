"""Tables with nothing but plain cells, for CSV files, workbooks and the terminal."""

import polars as pl
from polars import selectors

SEPARATOR = "; "


def flatten(frame: pl.DataFrame) -> pl.DataFrame:
    """Lists become text: `Hester; Giles` for names, `10-14; 28-36` for spans, `Hester 0.9` for pairs."""
    return frame.with_columns(
        _joined(pl.col(name), kind) for name, kind in frame.schema.items() if isinstance(kind, pl.List)
    )


def _joined(column: pl.Expr, kind: pl.List) -> pl.Expr:
    item = pl.element()
    if isinstance(kind.inner, pl.List):
        item = item.cast(pl.List(pl.String)).list.join("-")
    elif isinstance(kind.inner, pl.Struct):
        fields = [(item.struct.field(field.name), field.dtype.is_float()) for field in kind.inner.fields]
        item = pl.concat_str([value.round(3) if is_float else value for value, is_float in fields], separator=" ")
    return column.list.eval(item.cast(pl.String)).list.join(SEPARATOR)


def csv_text(frame: pl.DataFrame) -> str:
    """CSV in which no cell can run as a formula: one that would is given a leading apostrophe."""

    def defused(text: pl.Expr) -> pl.Expr:
        return text.str.replace(r"^(\s*[=+\-@]|[\t\r])", "'$1")

    header = pl.DataFrame({"name": frame.columns}, {"name": pl.String}).select(defused(pl.col("name")))
    cells = flatten(frame).with_columns(defused((selectors.string() | selectors.categorical()).cast(pl.String)))
    return cells.rename(dict(zip(frame.columns, header["name"], strict=True))).write_csv()
