"""An invented book with faults to correct, and ways to analyse it again."""

from dataclasses import replace

import polars as pl
from builder import build

from inquit.book import Book
from inquit.core.schemas import make
from inquit.corrections.resolve import corrected_cast, resolve

MARKUP = """# The Mill

[Hester] <shut:A> the gate. [She=Hester] <feared:I> the rain.

{Hester>Giles: [I] am cold, [Giles].} [she=Hester] said.

{Giles>Hester: Are [you]? Then come in,} said [Giles], {+: and sit by the fire.}

[I] <watched:I> them from the loft. Nobody stirred.

# The Weir

[Mrs. Orme=Giles] <came:A> at noon. [She=Giles] <was pale:DN>. [He=Giles] had gone out.

{Giles>Miss Vane: Good day to [you].} said [Mrs. Orme=Giles].

{Miss Vane>Giles: Will [you] take tea?} [Miss Vane] <rose:A>.

{Narrator>Miss Vane: [I] will fetch it.} [I] said.

{Miss Vane>Narrator: Thank [you], [Ruth].}

# The Town

[Giles] <walked:A> to [Millbrook], where [he=Giles] <sold:A> the mare.

{Giles>Narrator: Tell [Miss Vane] that it is done, [Ruth].}"""
CUES = {1: "she said", 2: "said Giles", 3: "said Mrs. Orme", 5: "I said"}
RESOLVED = (
    *("characters", "names", "narrators", "mentions", "quotations", "quoted", "chapters"),
    *("character_labels", "evidence_edits", "passage_labels"),
)


def with_tables(book, **tables):
    return Book(replace(book.analysis, tables=book.analysis.tables.replace(**tables)), book.log)


def mill(markup=MARKUP):
    book = build(markup, female=["Hester"], male=["Giles"], narrator="Narrator")
    tables = book.analysis.tables
    rows = tables["quotations"].to_dicts()
    for row in rows:
        if (cue := CUES.get(row["id"], "\0")) in book.text:
            row["cue_start"], row["cue_end"] = span(book, cue)
    nameless = pl.col("name") == "Narrator"
    cast = tables["characters"].with_columns(named=~nameless, aliases=pl.when(~nameless).then("aliases").otherwise([]))
    return with_tables(book, quotations=make("quotations", rows), characters=cast)


def span(book, words, within=None):
    start = book.text.index(words, book.text.index(within or words))
    return start, start + len(words)


def meant(book, words, within=None):
    return book.mentions.filter(start=span(book, words, within)[0])["character"].item()


def speakers(book):
    return book.quotations["speaker"].to_list()


def cast(book):
    return set(book.characters["name"])


def contents(book):
    return {name: book.tables[name].rows() for name in RESOLVED}


def rerun(book):
    """As the pipeline stores it once the speakers have been attributed with the corrected cast."""
    predictions = book.analysis.tables
    used = corrected_cast(predictions, book.log)
    if not used:
        return book
    again = resolve(predictions, [r for r in book.log if "quotation" not in r["operation"]])
    mentions = again["mentions"].filter(pl.col("character").is_not_null() | (pl.col("kind") != "name"))
    mentions = mentions.with_columns(character=pl.when(pl.col("role").is_null()).then("character"))
    stored = {f"used_{name}": table for name, table in used.items()}
    return with_tables(book, mentions=mentions, quotations=again["quotations"], **stored)
