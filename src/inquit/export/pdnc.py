"""The three files of a novel in the Project Dialogism Novel Corpus. List cells are Python literals, as there."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.flat import csv_text
from inquit.core.tables import Tables
from inquit.export.formats import Options
from inquit.export.subject import Exportable
from inquit.readers import pdnc

UNKNOWN = "_unknowable"
TYPES = {ours: theirs.capitalize() for theirs, ours in pdnc.TYPES.items()}
GENDERS = {"female": "F", "male": "M", "unknown": "U"}
MAJOR_TURNS, MAJOR_SHARE, INTERMEDIATE_TURNS = 100, 0.1, 15  # about where the corpus draws its lines
COLUMNS = (
    "quoteID",
    "quoteText",
    "subQuotationList",
    "quoteByteSpans",
    "speaker",
    "addressees",
    "quoteType",
    "referringExpression",
    "mentionTextsList",
    "mentionSpansList",
    "mentionEntitiesList",
)
Mention = tuple[int, int, str]


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    yield pdnc.TEXT, book.tables.text.encode()
    yield pdnc.CHARACTERS, csv_text(_characters(book.tables)).encode()
    yield pdnc.QUOTATIONS, csv_text(_quotations(book.tables)).encode()


def _characters(tables: Tables) -> pl.DataFrame:
    cast = tables.derived(views.characters)
    turns = pl.col("quotations")
    major = (turns >= MAJOR_TURNS) | (turns > 0) & (turns >= MAJOR_SHARE * turns.sum())
    size = pl.when(major).then(pl.lit("major")).when(turns >= INTERMEDIATE_TURNS).then(pl.lit("intermediate"))
    aliases = []
    for name, others in cast["name", "aliases"].rows():
        distinct = dict.fromkeys([name, *(others or ())])
        aliases.append(repr(list(distinct)))
    return cast.select(
        pl.int_range(pl.len()).alias("Character ID"),
        pl.col("name").alias("Main Name"),
        pl.Series("Aliases", aliases, pl.String),
        Gender=pl.col("gender").replace_strict(GENDERS, default="U"),
        Category=pl.coalesce(pl.col("^category$"), size, pl.lit("minor")),
    )


def _quotations(tables: Tables) -> pl.DataFrame:
    found = defaultdict(list)
    for number, *mention in (
        tables.derived(views.mentions)["quotation", "start", "end", "character"].drop_nulls().rows()
    ):
        found[number].append(tuple(mention))
    quotations = tables.derived(views.quotations).iter_rows(named=True)
    rows = []
    for number, quotation in enumerate(quotations):
        cells = _row(tables.text, quotation, found[quotation["id"]])
        rows.append((f"Q{number}", *cells))
    return pl.DataFrame(rows, schema=dict.fromkeys(COLUMNS, pl.String), orient="row")


def _row(text: str, quotation: dict[str, Any], mentions: list[Mention]) -> tuple[str | None, ...]:
    by_part = _by_part(quotation, mentions)
    return (
        quotation["text"],
        repr([text[start:end] for start, end in quotation["parts"]]),
        repr(quotation["parts"]),
        quotation["speaker"] or UNKNOWN,
        repr(quotation["addressees"]),
        TYPES.get(quotation["type"]),
        quotation["cue"],
        repr([[text[start:end] for start, end, _ in part] for part in by_part]),
        repr([[[start, end] for start, end, _ in part] for part in by_part]),
        repr([[[name] for _, _, name in part] for part in by_part]),
    )


def _by_part(quotation: dict[str, Any], mentions: list[Mention]) -> list[list[Mention]]:
    """The mentions of the people that the quotation lists. One who is listed with no words gets an empty span."""
    meant, (first, _) = quotation["mentions"], quotation["parts"][0]
    placed = {name for _, _, name in mentions}
    unplaced = [(first, first, name) for name in meant if name not in placed]
    listed = unplaced + [(start, end, name) for start, end, name in mentions if name in meant]
    return [[mention for mention in listed if start <= mention[0] < end] for start, end in quotation["parts"]]
