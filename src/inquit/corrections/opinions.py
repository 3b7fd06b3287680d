"""A language model's second opinions, which outrank the pipeline's speakers and yield to a person's."""

from typing import Any

import polars as pl

from inquit.core.llm_tables import followed
from inquit.core.tables import Tables


def with_opinions(quotations: pl.DataFrame, opinions: pl.DataFrame, cast: Tables) -> pl.DataFrame:
    """An opinion holds for a predicted quotation with the same span.

    Its confidence is the probability that the pipeline gave to the same speaker, so one that disagrees is among
    the first doubts. If it names no addressee the pipeline's stay, and a speaker who was one changes places.
    """
    people = opinions.with_columns(followed(opinions["person"], cast)).drop_nulls("character")
    name, speaks = pl.col("character"), pl.col("role") == "speaker"
    said = people.group_by("start", "end").agg(second=name.filter(speaks).first(), hearers=name.filter(~speaks))
    rows = quotations.filter(source="model").join(said.drop_nulls("second"), on=["start", "end"])
    changed = [_revised(row) for row in rows.iter_rows(named=True)]
    return quotations.update(pl.DataFrame(changed, quotations.schema), on="id") if changed else quotations


def _revised(row: dict[str, Any]) -> dict[str, Any]:
    speaker, options = row["second"], row["alternatives"] or []
    chosen = next(
        (each for each in options if each["character"] == speaker), {"character": speaker, "probability": 0.0}
    )
    hearers = row["hearers"] or [row["speaker"] if name == speaker else name for name in row["addressees"] or ()]
    return row | {
        "speaker": speaker,
        "addressees": [name for name in dict.fromkeys(hearers) if name not in (speaker, None)],
        "confidence": chosen["probability"],
        "alternatives": [chosen, *(each for each in options if each is not chosen)],
        "source": "llm",
    }
