"""Invented books with traits. `word/role` is said of the mention before it, and `word/role!` is denied."""

import re
from dataclasses import replace

import polars as pl
from builder import build

from inquit.book import Book
from inquit.core.schemas import make

TRAIT = re.compile(r"(\w+)/(agent|patient|attribute|possession|body)(!?)")
MARKUP = """# One

[Hester] would laugh/agent. [She=Hester] would laugh/agent again. [Giles] <was grim/attribute:DN>.

{Hester>Giles: [I] am merry/attribute, merry/attribute as a lark. [You] are not kind/attribute! at all!}

{Giles>Hester: [You] are merry/attribute. Is the corn in? Is the corn dry?}

# Two

[Hester] would weep/agent. [She=Hester] would weep/agent, and not laugh/agent!. [Her=Hester] hand/body shook.

[Giles] would ride/agent and ride/agent. [His=Giles] mare/possession and [his=Giles] wife/possession waited.

{Hester>Giles: Rain, rain and more rain.}"""


def drawn(markup=MARKUP, **metadata):
    book = build(TRAIT.sub(r"\1", markup), female=["Hester", "Hetty"], male=["Giles"], **metadata)
    tables, rows, at = book.analysis.tables, [], 0
    for word, role, denied in TRAIT.findall(markup):
        start = book.text.index(word, at)
        at = start + len(word)
        mention = tables["mentions"].filter(pl.col("start") < start)["start"][-1]
        row = {"start": start, "end": at, "mention": mention, "role": role, "word": word, "negated": bool(denied)}
        rows.append(row | {"describes": word == "grim"})
    return with_tables(book, traits=make("traits", rows))


def with_tables(book, **tables):
    return Book(replace(book.analysis, tables=book.analysis.tables.replace(**tables)), book.log)
