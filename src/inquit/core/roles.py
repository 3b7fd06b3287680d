"""Whom "I" and "you" mean. They are stored as roles, and bound last."""

import polars as pl

from inquit.core.spans import innermost, lookup


def bind_roles(mentions: pl.DataFrame, quotations: pl.DataFrame, narrators: pl.DataFrame) -> pl.DataFrame:
    """The mentions, with each "I" and "you" pointing at whoever speaks, listens or narrates there."""
    people = quotations.select("speaker", quotation="id", addressee=pl.col("addressees").list.first())
    role = pl.col("role")
    return (
        mentions.with_columns(
            innermost(quotations, mentions["start"]), narrator=lookup(narrators, "character", mentions["start"])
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
