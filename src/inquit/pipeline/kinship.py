"""Giving "my father", "your aunt" and "Papa" to the relative whom the book as a whole makes plain."""

import polars as pl

from inquit.core.roles import bind_roles
from inquit.core.tables import Tables
from inquit.measures.kin import model, settling
from inquit.measures.kin.clues import SURE

WEIGHTS = str(model.FILE)  # for the fingerprint. They lie outside the bundle, since a stored book is read with them
_TIES = pl.Schema({"character": pl.String, "relation": pl.String, "other": pl.String, "confidence": pl.Float64})


def as_read(tables: Tables, mentions: pl.DataFrame, quotations: pl.DataFrame) -> Tables:
    """The tables from which the relations are found, before the stage has stored these two."""
    return tables.replace(mentions=bind_roles(mentions, quotations, tables["narrators"]), quotations=quotations)


def ties(read: Tables) -> pl.DataFrame:
    """Each `character` who is the `relation` of an `other`, both ways round, with its `confidence`."""
    found = read.derived(model.find_family).ties
    rows = [(*each, confidence) for tie, confidence in found.items() for each in (tie, tie.converse)]
    return pl.DataFrame(rows, _TIES, orient="row")


def with_relatives(read: Tables, mentions: pl.DataFrame) -> pl.DataFrame:
    """`mentions` with a character for each noun of kinship that the relations settle. `read` is from `as_read`.

    Its confidence is just `SURE`, so that it is never taken for a clue to the relation that settled it.
    """
    found = settling.by_model(read)
    if not found:
        return mentions
    rows = list(found)
    characters = mentions["character"].clone().scatter(rows, list(found.values()))
    return mentions.with_columns(characters, mentions["confidence"].clone().scatter(rows, SURE))
