"""An invented family."""

from dataclasses import replace

import polars as pl
from builder import build

from inquit.book import Book

WOMEN = ["Ruth Vane", "Mrs. Vane", "Hester", "Nan"]
MEN = ["Mr. Vane", "Giles", "Hugh", "Orme"]
TEXT = """# One

[Mr. Vane] and [Mrs. Vane] slept. [Mrs. Vane] woke [her=Mrs. Vane] [husband=Mr. Vane].
[Ruth Vane] was the [daughter=Ruth Vane] of [Mr. Vane]. [Ruth Vane]’s [brother=Giles] [Giles] came in.

{Ruth Vane>Mr. Vane: Yes, [papa=!].} {Mr. Vane>Ruth Vane: Go to [your] [mother=Mrs. Vane].}

{Giles>Ruth Vane: Come, [sister=!].} {Ruth Vane>Giles: [My] [father=Mr. Vane] is out.}

# Two

[Hester] met [Orme] and [Hugh]. {Orme>Hester: Sit down.} {Hester>Orme: No.} [Her=Hester] [father=?] <sighed:A>.

{Nan>Hester: [Your] [father=?] is here, and [your] [mother=?]-in-law.}
"""


def marked(markup):
    """A book in which a noun marked `=!` is said to somebody's face, and one marked `=?` is linked to nobody."""
    book = build(markup, female=WOMEN, male=MEN)
    tables, character = book.analysis.tables, pl.col("character")
    mentions = tables["mentions"].with_columns(
        role=pl.when(character == "!").then(pl.lit("addressee")).otherwise("role"),
        confidence=pl.when(character == "?").then(0).otherwise("confidence"),
        character=character.replace(["?", "!"], [None, None]),
    )
    cast = tables["characters"].filter(~pl.col("name").is_in(["?", "!"]))
    return Book(replace(book.analysis, tables=tables.replace(mentions=mentions, characters=cast)))


def ties(book, **options):
    return set(book.relations(**options).select("character", "relation", "other").rows())
