"""Predictions and corrections in, the book as people see it out."""

from collections.abc import Sequence

import polars as pl

from inquit.core.spans import innermost, lookup
from inquit.core.tables import Tables
from inquit.store.log import Record


def resolve(predictions: Tables, corrections: Sequence[Record] = ()) -> Tables:
    return predictions.replace(mentions=lambda: bind_roles(predictions))


def bind_roles(tables: Tables) -> pl.DataFrame:
    """The mentions, with each "I" and "you" pointing at whoever speaks, listens or narrates there."""
    mentions, quotations = tables["mentions"], tables["quotations"]
    people = quotations.select("speaker", quotation="id", addressee=pl.col("addressees").list.first())
    role = pl.col("role")
    return (
        mentions.with_columns(
            innermost(quotations, mentions["start"]),
            narrator=lookup(tables["narrators"], "character", mentions["start"]),
        )
        .join(people, on="quotation", how="left", maintain_order="left")
        .with_columns(
            character=pl.coalesce(
                *(pl.when(role == name).then(name) for name in ("speaker", "addressee", "narrator")),
                pl.when(role.is_null()).then("character"),
            )
        )
        .select(mentions.columns)
    )
