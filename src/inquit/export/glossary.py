"""What each table and column means. The words are in glossary.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import polars as pl

ANY_TABLE, CORPUS_TABLE = "any", "corpus"
OWN_COLUMN = "Given with the book: a label of a character, or a column of the metadata."
WHOLE_TABLE = "_"


@cache
def _glossary() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("inquit.export").joinpath("glossary.toml").read_text(encoding="utf-8"))


def meaning(table: str, column: str = WHOLE_TABLE) -> str | None:
    """What a column means in this table, or without a column, what a row of the table is."""
    return _glossary().get(table, {}).get(column) or _glossary()[ANY_TABLE].get(column)


def corpus_meanings(table: str, measures: Mapping[str, str]) -> dict[str, str]:
    """What the columns of one of a corpus's own tables mean, some of them being `measures`."""
    of_measures = {name: f"{label}." for name, label in measures.items()}
    return of_measures | _glossary()[CORPUS_TABLE] | _glossary()[table]


def explain(tables: Mapping[str, pl.DataFrame], given: Mapping[str, Mapping[str, str]] | None = None) -> pl.DataFrame:
    """For each table a row that says what it holds, and then a row for each column. `given` meanings come first."""
    rows: list[tuple[str | None, ...]] = []
    for table, frame in tables.items():
        rows.append((table, None, meaning(table)))
        own = (given or {}).get(table, {})
        rows += [(table, column, own.get(column) or meaning(table, column) or OWN_COLUMN) for column in frame.columns]
    return pl.DataFrame(rows, dict.fromkeys(("table", "column", "meaning"), pl.String), orient="row")
