"""Giving "my father", "your aunt" and "Papa" to the relative whom the book as a whole makes plain."""

import polars as pl

from inquit.core.roles import bind_roles
from inquit.core.tables import Tables
from inquit.measures.kin import model, settling
from inquit.measures.kin.clues import SURE

WEIGHTS = str(model.FILE)  # for the fingerprint. They lie outside the bundle, since a stored book is read with them


def with_relatives(tables: Tables, mentions: pl.DataFrame, quotations: pl.DataFrame) -> pl.DataFrame:
    """`mentions` with a character for each noun of kinship that the relations settle.

    Its confidence is just `SURE`, so that it is never taken for a clue to the relation that settled it.
    """
    bound = bind_roles(mentions, quotations, tables["narrators"])
    found = settling.by_model(tables.replace(mentions=bound, quotations=quotations))
    if not found:
        return mentions
    rows = list(found)
    characters = mentions["character"].clone().scatter(rows, list(found.values()))
    return mentions.with_columns(characters, mentions["confidence"].clone().scatter(rows, SURE))
