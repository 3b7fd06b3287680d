"""Choosing books, or characters, by their columns: `year<1850`, `author=Ann Lee|Bo Lee`, `first_person=no`."""

import operator
import re
from collections.abc import Sequence

import polars as pl

from inquit.errors import UsageError
from inquit.readers.sheets import header_key

ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TRUTHS = {"yes": "true", "no": "false"}
LISTED = 30
CONDITION = re.compile(r"(.+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)", re.DOTALL)


def column_named(name: str, columns: Sequence[str], what: str = "column") -> str:
    """The column that was meant, whatever its case and spacing."""
    found = [column for column in columns if column == name] or [
        c for c in columns if header_key(c) == header_key(name)
    ]
    if not found:
        more = ", and others that the table `measure_names` lists" if columns[LISTED:] else ""
        raise UsageError(f"There is no {what} called {name!r}.", f"Choose from: {', '.join(columns[:LISTED])}{more}.")
    return found[0]


def condition(books: pl.DataFrame, typed: str) -> pl.Expr:
    """Text is compared without regard to case. Nothing after `=` means a blank."""
    parts = CONDITION.fullmatch(typed.strip())
    if not parts:
        raise UsageError(f"{typed!r} is not a condition.", "Write one like author_gender=female or year<1850.")
    column, sign, value = books[column_named(parts[1], books.columns)], parts[2], parts[3]
    if sign in ORDERINGS:
        return ORDERINGS[sign](pl.lit(column), _number(column, value))
    matches = pl.any_horizontal(_equals(column, choice.strip()) for choice in value.split("|"))
    return ~matches if sign == "!=" else matches


def _equals(column: pl.Series, value: str) -> pl.Expr:
    if not value:
        return pl.lit(column.is_null())
    if column.dtype.is_numeric():
        return pl.lit(column.cast(pl.Float64).eq_missing(_number(column, value)))
    wanted = TRUTHS.get(value.lower(), value) if column.dtype == pl.Boolean else value
    return pl.lit(column.cast(pl.String).str.to_lowercase().eq_missing(wanted.lower()))


def _number(column: pl.Series, value: str) -> float:
    if not column.dtype.is_numeric():
        raise UsageError(f"The column {column.name!r} does not hold only numbers.", "Compare it with = or !=.")
    try:
        return float(value)
    except ValueError:
        raise UsageError(f"The column {column.name!r} holds numbers, and {value!r} is not one.") from None
